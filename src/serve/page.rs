//! The page's files, which are part of the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../assets/web/", $name)))),*] };
}

static FILES: &[(&str, &str)] = files![
    "index.html",
    "style.css",
    "icon.svg",
    "api.js",
    "app.js",
    "board.js",
    "choices.js",
    "dom.js",
    "gallery.js",
    "moves.js",
    "pieces.js",
    "place.js",
    "props.js",
    "setup.js",
    "sidebar.js",
    "table.js"
];

pub async fn file(address: Uri) -> Response {
    let wanted = Some(address.path().trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some((name, text)) = FILES.iter().find(|(name, _)| *name == wanted) else {
        return (StatusCode::NOT_FOUND, "there is no such page").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], *text).into_response()
}
