//! Replays `routes.txt`, whose first lines explain it.

use serde_json::Value;

use super::{FILES, copy_of_files, fits, lines_of};
use crate::server::Server;

#[test]
fn every_released_route_answers_and_every_stored_game_opens() {
    let data = copy_of_files("released-routes").join("served");
    let server = Server::open(data, &["--listen", "127.0.0.1", "--host", "chess.example", "--max-games", "99"]);
    let lines: Vec<&str> = lines_of(include_str!("routes.txt")).collect();
    let mut key = String::new();
    for [request, expected] in lines.as_chunks().0 {
        let (route, body) = request.find(" {").map_or((*request, ""), |start| request.split_at(start));
        let reply = server.raw(&route.replace("KEY", &key), "Host: chess.example", &with_stored_game(body));
        let (head, text) = reply.split_once("\r\n\r\n").unwrap();
        let found = serde_json::from_str(text).unwrap_or(Value::from(text));
        let (status, pattern) = expected.split_once(' ').unwrap();
        let is_alike = head.split(' ').nth(1) == Some(status) && holds(&found, &serde_json::from_str(pattern).unwrap());
        assert!(is_alike, "{request}\nwas {expected}\nis {reply}");
        if let Some(new) = found["key"].as_str() {
            key = new.into();
        }
    }
}

fn with_stored_game(body: &str) -> String {
    let Ok(mut body) = serde_json::from_str::<Value>(body) else { return String::new() };
    if let Some((name, number)) = body["start"].as_str().and_then(|start| start.strip_prefix('@')?.split_once('#')) {
        let text = std::fs::read_to_string(format!("{FILES}/{name}")).unwrap();
        body["start"] = format!("[Event {}", text.split("[Event ").nth(number.parse().unwrap()).unwrap()).into();
    }
    body.to_string()
}

fn holds(found: &Value, pattern: &Value) -> bool {
    match (found, pattern) {
        (Value::Object(found), Value::Object(fields)) => {
            fields.iter().all(|(name, field)| found.get(name).is_some_and(|found| holds(found, field)))
        }
        (Value::Array(found), Value::Array(items)) => {
            items.iter().all(|item| found.iter().any(|found| holds(found, item)))
        }
        (Value::String(found), Value::String(pattern)) => fits(pattern, found),
        _ => pattern == "*" || found == pattern,
    }
}
