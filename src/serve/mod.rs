//! The games in a browser. The page holds no rules and no secrets: it draws what a seat is sent.

mod api;
mod bots;
mod charter;
mod diary;
mod gallery;
mod guard;
mod hall;
mod page;
mod shapes;
mod table;
mod view;

use std::io::Write;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::DefaultBodyLimit;
use axum::serve::ListenerExt;

pub use hall::Limits;

use crate::engine::STACK_SIZE;
use guard::Guard;
use hall::Hall;

const LARGEST_BODY: usize = 256 << 10;

/// Serves until the process is killed, which is safe at any moment. `hosts` are the names that it answers to,
/// besides `localhost` and plain addresses.
pub fn serve(address: SocketAddr, hosts: &[String], data: &Path, limits: Limits, out: &mut dyn Write) -> Result<()> {
    let hall = Arc::new(Hall::open(data, limits)?);
    let guard = Arc::new(Guard { is_public: !address.ip().is_loopback(), hosts: hosts.to_vec() });
    let routes = api::routes(hall).fallback(page::file).layer(DefaultBodyLimit::max(LARGEST_BODY));
    let routes = routes.layer(axum::middleware::from_fn_with_state(guard, guard::check));
    tokio::runtime::Builder::new_multi_thread().enable_all().thread_stack_size(STACK_SIZE).build()?.block_on(async {
        let listener = tokio::net::TcpListener::bind(address).await;
        let listener = listener.with_context(|| format!("cannot listen on {address}: choose another --port"))?;
        writeln!(out, "http://{}/", listener.local_addr()?)?;
        Ok(axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), routes).await?)
    })
}

/// Does with a saved game all that a start of the server and a visit would.
#[cfg(any(fuzzing, test))]
pub fn reopen(diary: &[u8]) -> Result<()> {
    let (charter, events) = diary::parse(diary)?;
    let table = table::Table::replay(charter, &events)?;
    for key in [&table.charter.owner, &table.charter.spectator].into_iter().chain(table.keys.iter().flatten()) {
        let visitor = view::Visitor::new(&table, key);
        visitor.view(None);
        visitor.view(Some(1));
        visitor.pgn().ok();
    }
    Ok(())
}
