//! `motley serve`, over HTTP.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use rand::prelude::*;
use serde_json::{Value, json};

use crate::harness::{BINARY, Engine, assert_has, failure, wait_until};

pub struct Server {
    child: Child,
    host: String,
    data: PathBuf,
}

impl Server {
    fn start(name: &str, flags: &[&str]) -> Server {
        let data = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::remove_dir_all(&data).ok();
        Server::open(data, flags)
    }

    pub fn open(data: PathBuf, flags: &[&str]) -> Server {
        let mut command = Command::new(BINARY);
        command.args(["serve", "--port", "0", "--think", "10", "--data"]).arg(&data).args(flags);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { child, host: address.split('/').nth(2).unwrap().into(), data }
    }

    fn restarted(self) -> Server {
        let data = self.data.clone();
        drop(self);
        Server::open(data, &[])
    }

    /// The whole reply, with its status line and headers.
    pub fn raw(&self, request: &str, headers: &str, body: &str) -> String {
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        let head = format!(
            "{request} HTTP/1.0\r\n{headers}\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        // A request that is refused early may be cut off.
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).ok();
        stream.read_to_end(&mut reply).ok();
        String::from_utf8(reply).unwrap()
    }

    fn text(&self, path: &str, body: Option<Value>) -> String {
        let request = format!("{} /api/tables{path}", if body.is_some() { "POST" } else { "GET" });
        self.raw(&request, &format!("Host: {}", self.host), &body.map_or(String::new(), |body| body.to_string()))
    }

    #[track_caller]
    fn call(&self, path: &str, body: Option<Value>) -> Value {
        let reply = self.text(path, body);
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap_or_else(|_| panic!("{reply}"))
    }

    fn create(&self, game: &str, sitters: &[&str], more: Value) -> String {
        let mut wish =
            json!({ "game": game, "seats": sitters.iter().map(|who| json!({ "who": who })).collect::<Value>() });
        wish.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        path_of(&self.call("", Some(wish))["key"])
    }

    fn act(&self, table: &str, action: &str) -> Value {
        self.call(&format!("{table}/act"), Some(json!({ "action": action })))
    }

    /// The tables of White, Black and a spectator.
    fn seat_friends(&self, game: &str) -> [String; 3] {
        let white = self.create(game, &["me", "friend"], json!({}));
        let view = self.call(&white, None);
        let invitation = format!("{}/join", path_of(&view["seats"][1]["invitation"]));
        let black = path_of(&self.call(&invitation, Some(json!({})))["key"]);
        assert_has(&self.text(&invitation, Some(json!({}))), "that seat is taken");
        [white, black, path_of(&view["spectatorKey"])]
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn path_of(key: &Value) -> String {
    format!("/{}", key.as_str().unwrap())
}

/// Every byte that a key can get, but for what differs between any two tables: the date, the keys and the version.
fn all_said(server: &Server, table: &str) -> String {
    let view = server.call(table, None);
    let pages = ["", "?at=0", "?at=1", "?at=2", "?at=3", "?at=5", "/pgn"]
        .map(|page| server.text(&format!("{table}{page}"), None));
    let orders = [
        ("analysis", ""),
        ("undo", ""),
        ("join", ""),
        ("act", "a1h7"),
        ("act", "Qxe8"),
        ("act", "card:R"),
        ("act", "?"),
    ];
    let answers =
        orders.map(|(route, action)| server.text(&format!("{table}/{route}"), Some(json!({ "action": action }))));
    let text = (pages.concat() + &answers.concat())
        .replace(view["spectatorKey"].as_str().unwrap(), "")
        .replace(&view["version"].to_string(), "");
    text.lines().filter(|line| !line.starts_with("date:") && !line.starts_with("content-length:")).collect()
}

#[test]
fn games_that_look_the_same_to_a_seat_send_it_the_same_bytes() {
    let server = Server::start("twins", &[]);
    for (game, first_seat, lines) in [
        ("darkness", 0, ["e2e3 g8f6 b1c3 h8g8", "e2e3 b8c6 b1c3 a8b8"]),
        ("csaduel", 1, ["stack:RBRBRB e2e4 d2d4", "stack:RBBBRR e2e4 d2d4"]),
    ] {
        let twins = [server.seat_friends(game), server.seat_friends(game)];
        let steps = lines[0].split(' ').zip(lines[1].split(' '));
        for (index, (one, other)) in steps.enumerate() {
            let seat = if first_seat == 0 { index % 2 } else { usize::from(index == 0) };
            server.act(&twins[0][seat], one);
            server.act(&twins[1][seat], other);
            for watcher in [0, 2] {
                assert_eq!(
                    all_said(&server, &twins[0][watcher]),
                    all_said(&server, &twins[1][watcher]),
                    "{game} {one}"
                );
            }
        }
        assert_ne!(all_said(&server, &twins[0][1]), all_said(&server, &twins[1][1]));
    }
}

#[test]
fn through_a_whole_game_in_fog_each_seat_gets_its_view_and_no_more() {
    let (server, mut truth, mut rng) =
        (Server::start("fog", &[]), Engine::playing("darkness"), StdRng::seed_from_u64(2));
    let tables = server.seat_friends("darkness");
    for ply in 0.. {
        let action = truth.actions().choose(&mut rng).unwrap().clone();
        truth.obey(&format!("act {action}"));
        server.act(&tables[ply % 2], &action);
        if truth.status().starts_with("over") {
            break;
        }
        let views =
            [truth.ask("view white", "view"), truth.ask("view black", "view"), format!("view {}", "?".repeat(64))];
        for (seat, (table, view)) in tables.iter().zip(views).enumerate() {
            let board = &server.call(table, None)["boards"][0];
            let rows = board["scene"]["rows"].as_array().unwrap().iter().rev().flat_map(|row| row.as_array().unwrap());
            let shown: String = rows.map(|cell| cell.as_str().unwrap()).collect();
            assert_eq!(shown, view["view ".len()..].replace(|sign: char| sign == '/' || sign.is_ascii_digit(), ""));
            assert_eq!((board["log"][ply]["label"] == "?", &board["fen"]), (seat != ply % 2, &Value::Null));
        }
    }
    assert_has(&server.text(&format!("{}/pgn", tables[2]), None), "[Variant \"darkness\"]");
}

#[test]
fn a_game_survives_a_kill_and_a_torn_write() {
    let server = Server::start("killed", &[]);
    let table = server.create("twodice", &["me", "me"], json!({}));
    let play = |server: &Server| {
        server.act(&table, server.call(&table, None)["boards"][0]["actions"][0]["text"].as_str().unwrap())["boards"]
            .clone()
    };
    let (boards, data) = ([play(&server), play(&server)], server.data.clone());
    assert_has(&failure(&["serve", "--port", "0", "--data", data.to_str().unwrap()]), "another server");
    drop(server);
    let path =
        data.read_dir().unwrap().map(|entry| entry.unwrap().path()).find(|path| path.extension().is_some()).unwrap();
    std::fs::File::options().append(true).open(path).unwrap().write_all(br#"{"act":{"board":0,"acti"#).unwrap();
    std::fs::write(data.join("damaged.jsonl"), "nonsense\n").unwrap();
    let server = Server::open(data.clone(), &[]);
    assert_eq!(server.call(&table, None)["boards"], boards[1]);
    let boards = play(&server);
    drop(server);
    assert_eq!(Server::open(data, &[]).call(&table, None)["boards"], boards);
}

#[test]
fn a_game_in_the_first_format_opens() {
    let data = Server::start("format-1", &[]).data.clone();
    std::fs::write(data.join("old.jsonl"), include_str!("format-1.jsonl")).unwrap();
    let view = Server::open(data, &[]).call("/guest", None);
    assert_eq!(view["boards"][0]["fen"], "4k3/8/8/8/8/4P3/8/4K3 b - - 0 1 dice=6");
    assert_eq!((&view["seats"][1]["name"], &view["result"]["winners"]), (&json!("Bo"), &json!([0])));
}

#[test]
fn strangers_and_excess_are_refused() {
    let server = Server::start("guarded", &["--max-games", "1", "--host", "chess.example"]);
    let own = format!("Host: {}", server.host);
    for (headers, status) in [
        (own.clone(), "200"),
        ("Host: chess.example".into(), "200"),
        ("Host: evil.example".into(), "403"),
        (format!("{own}\r\nOrigin: http://evil.example"), "403"),
        (format!("{own}\r\nOrigin: null"), "403"),
    ] {
        assert!(server.raw("GET /", &headers, "").starts_with(&format!("HTTP/1.0 {status}")), "{headers}");
    }
    assert_has(&server.raw("POST /api/tables", &own, &" ".repeat(300_000)), "413");
    for (wish, reason) in [
        (json!({ "game": "chess", "seats": [] }), "has 2 seats"),
        (json!({ "game": "chess", "seats": [], "options": { "Hash": "99999" } }), "no option of a game"),
        (json!({ "game": "chess", "seats": [], "start": "8/8 w" }), "the FEN is refused"),
        (json!({ "game": "chess", "seats": [{ "who": "me", "name": "a\nb" }] }), "control characters"),
    ] {
        assert_has(&server.text("", Some(wish)), reason);
    }
    let [white, black, spectator] = server.seat_friends("chess");
    assert_has(&server.text("", Some(json!({ "game": "chess", "seats": [] }))), "limit of 1 games");
    server.act(&white, "e4");
    for (table, route, reason) in [
        (&white, "act", "not your turn"),
        (&white, "undo", "nothing"),
        (&spectator, "resign", "cannot"),
        (&format!("{black}0"), "act", "no game"),
    ] {
        assert_has(&server.text(&format!("{table}/{route}"), Some(json!({}))), reason);
    }
}

#[test]
fn a_pgn_comes_in_and_goes_out_with_names_as_text() {
    let server = Server::start("pgn", &[]);
    let wish = json!({ "start": "1. e4 e5 2. Nf3", "seats": [{ "who": "me", "name": "\"] [Result \"0-1" }, { "who": "motley" }] });
    let table = server.create("chess", &[], wish);
    wait_until(|| server.call(&table, None)["boards"][0]["length"] == 4);
    let text = server.text(&format!("{table}/pgn"), None);
    assert_has(&text, r#"[White "\"] [Result \"0-1"]"#);
    assert_has(&text, "1. e4 e5 2. Nf3 ");
}

#[test]
fn on_two_boards_a_flag_falls_and_motley_plays_a_whole_game() {
    let server = Server::start("teams", &[]);
    for (sitters, seconds) in [(["me", "me", "me", "me"], 1), (["motley"; 4], 3)] {
        let table = server.create("doubleblitz", &sitters, json!({ "seconds": seconds }));
        if sitters[0] == "me" {
            server.act(&table, "e4");
            server.call(&format!("{table}/act"), Some(json!({ "board": 1, "action": "d4" })));
        }
        wait_until(|| !server.call(&table, None)["result"].is_null());
        let view = server.call(&table, None);
        assert!(sitters[0] != "me" || view["result"]["reason"] == "time", "{view}");
        assert_eq!(server.text(&format!("{table}/pgn"), None).matches("[Board").count(), 2);
    }
}

#[test]
fn a_server_that_listens_to_all_answers_to_any_address_but_only_to_its_own_names() {
    for (flags, status) in [(&["--listen", "0.0.0.0"][..], "200"), (&[], "403")] {
        let mut server = Server::start("listening", flags);
        server.host = server.host.replace("0.0.0.0", "127.0.0.1");
        let status_of = |headers: &str| server.raw("GET /", headers, "")[9..12].to_string();
        assert_eq!(status_of("Host: 192.0.2.7:8064\r\nOrigin: http://192.0.2.7:8064"), status);
        assert_eq!(status_of("Host: chess.example"), "403");
    }
    // A proxy that adds TLS passes on a Host without a port, and the Origin has another scheme.
    let server = Server::start("listening", &["--host", "chess.example"]);
    assert_has(&server.raw("GET /", "Host: chess.example\r\nOrigin: https://chess.example", ""), "HTTP/1.0 200");
}

#[test]
fn proposals_need_everyone_and_outlive_the_server() {
    let server = Server::start("proposals", &[]);
    let [white, black, spectator] = server.seat_friends("doublemove");
    let propose = |server: &Server, table: &str, what: &str| {
        server.text(&format!("{table}/propose"), Some(json!({ "what": what })))
    };
    server.act(&white, "e4, d4");
    server.act(&black, "e5");
    assert_has(&propose(&server, &spectator, "draw"), "only a player");
    assert_has(&propose(&server, &white, "rematch"), "cannot be proposed");
    propose(&server, &white, "takeback");
    assert_has(&propose(&server, &white, "takeback"), "already");
    assert_has(&propose(&server, &black, "takeback"), r#""length":0"#);

    propose(&server, &white, "draw");
    assert_eq!(server.act(&white, "e4 d4")["proposal"]["what"], "draw");
    assert_eq!(server.act(&black, "e5")["proposal"], Value::Null);
    propose(&server, &black, "draw");
    let server = server.restarted();
    assert_has(&propose(&server, &white, "draw"), r#""reason":"agreement""#);

    for table in [&white, &black] {
        propose(&server, table, "rematch");
    }
    let server = server.restarted();
    let seats = [white, black, spectator]
        .map(|table| server.call(&path_of(&server.call(&table, None)["rematch"]), None)["seat"].clone());
    assert_eq!(seats, [json!(1), json!(0), Value::Null]);
}

#[test]
fn nobody_gets_help_or_takes_a_seat_or_a_file_against_the_terms() {
    let server = Server::start("terms", &[]);
    let owner = server.create(
        "letitdice",
        &["me", "friend", "motley"],
        json!({ "assistance": false, "options": { "Players": "3" } }),
    );
    let view = server.call(&owner, None);
    let guest = server.call(&format!("{}/join", path_of(&view["seats"][1]["invitation"])), Some(json!({})));
    let (guest, spectator) = (path_of(&guest["key"]), path_of(&view["spectatorKey"]));
    for (table, route, reason) in [
        (&owner, "hint", "without hints"),
        (&spectator, "analysis", "without hints"),
        (&guest, "replace", "not away"),
        (&guest, "return", "not playing"),
        (&owner, "remove", "no friend has joined"),
    ] {
        assert_has(&server.text(&format!("{table}/{route}"), Some(json!({}))), reason);
    }
    server.call(&format!("{guest}/replace"), Some(json!({ "seat": 1 })));
    assert_eq!(server.call(&owner, None)["seats"][1]["level"], 20);
    assert_eq!(server.call(&format!("{guest}/return"), Some(json!({ "seat": 1 })))["seats"][1]["level"], Value::Null);
}

#[test]
fn a_restart_gives_no_thinking_time_back() {
    let server = Server::start("clocks", &[]);
    let table = server.create("bughouse", &["me"; 4], json!({ "seconds": 600 }));
    let left = |server: &Server| server.call(&table, None)["seats"][1]["milliseconds"].as_u64().unwrap();
    server.act(&table, "e4");
    wait_until(|| left(&server) < 597_500);
    assert!(left(&server.restarted()) <= 598_100);
}

#[test]
fn an_imported_game_keeps_its_players_and_result_until_it_is_played_on() {
    let server = Server::start("imported", &[]);
    let pgn = "[Site \"Oslo\"]\n[White \"Ann\"]\n[Black \"Bo\"]\n[Result \"0-1\"]\n\n1. f3 e5 0-1";
    let table = server.create("chess", &["me", "me"], json!({ "start": pgn }));
    let exported = || server.text(&format!("{table}/pgn"), None);
    ["[Site \"Oslo\"]", "[White \"Ann\"]", "[Result \"0-1\"]", "e5 0-1"]
        .iter()
        .for_each(|part| assert_has(&exported(), part));
    assert_has(&server.text(&format!("{table}/act"), Some(json!({ "action": "g4", "at": 0 }))), "has changed since");
    server.act(&table, "g4");
    ["[Site \"?\"]", "[White \"Ann\"]", "g4 *"].iter().for_each(|part| assert_has(&exported(), part));
}

#[test]
fn a_visitors_game_is_bounded_and_changes_no_other() {
    let server = Server::start("invented", &[]);
    let rules = "[chess:chess]\nstartFen = 4k3/8/8/8/8/8/P7/4K3 w - - 0 1\n";
    let own = server.create("", &["me", "me"], json!({ "rules": rules }));
    server.act(&own, "a4");
    let pgn = server.text(&format!("{own}/pgn"), None).split_once("\r\n\r\n").unwrap().1.to_string();
    let again = server.create("", &["me", "me"], json!({ "rules": rules, "start": pgn }));
    assert_eq!(server.call(&again, None)["boards"][0]["fen"], "4k3/8/8/8/P7/8/8/4K3 b - - 0 1");
    let usual = server.create("chess", &["me", "me"], json!({}));
    assert_eq!(server.call(&usual, None)["boards"][0]["actions"].as_array().unwrap().len(), 20);
    for (text, reason) in [
        ("#".repeat(8001), "at most 8000 bytes"),
        ("[a:chess]\r".repeat(5), "at most 4 sections"),
        ("[a:chess]\nturn = dance".into(), "line 2 of the game's text"),
        ("[a:nonesuch]".into(), "see the list of games"),
        (String::new(), "holds no game"),
    ] {
        assert_has(&server.text("", Some(json!({ "rules": text, "seats": [] }))), reason);
    }
}
