//! The lines that the engine sends in UCI.

use vampirc_uci::{UciInfoAttribute as Info, UciMessage, UciOptionConfig};

use crate::engine::{Control, Entry, GAME_OPTIONS, Prospect, Report, Settings, Verdict};
use crate::protocol::identity;

pub fn greeting() -> Vec<UciMessage> {
    let games = Control::Combo { default: Settings::default().game.name, choices: Entry::uci_names().collect() };
    let game_options = GAME_OPTIONS.map(|name| option(name, games.clone()));
    let options = Settings::catalogue().into_iter().map(|setting| option(setting.name, setting.control));
    let names = [UciMessage::id_name(&identity()), UciMessage::id_author("the motley developers")];
    names.into_iter().chain(game_options).chain(options).chain([UciMessage::UciOk]).collect()
}

fn option(name: &str, control: Control) -> UciMessage {
    let name = name.into();
    UciMessage::Option(match control {
        Control::File => UciOptionConfig::String { name, default: Some("<empty>".into()) },
        Control::Check(default) => UciOptionConfig::Check { name, default: Some(default) },
        Control::Spin { default, min, max } => {
            UciOptionConfig::Spin { name, default: Some(default), min: Some(min), max: Some(max) }
        }
        Control::Combo { default, choices } => UciOptionConfig::Combo {
            name,
            default: Some(default.into()),
            var: choices.into_iter().map(Into::into).collect(),
        },
    })
}

pub fn info(Report { rank, depth, prospect, effort, turns, .. }: &Report) -> UciMessage {
    let mut parts = vec![Info::Depth(*depth as u8), Info::SelDepth(effort.deepest as u8), Info::MultiPv(*rank as u16)];
    parts.extend(prospect.map(|prospect| match prospect {
        Prospect::Centipawns(score) => Info::from_centipawns(score),
        Prospect::Mate(moves) => Info::from_mate(moves.clamp(-127, 127) as i8),
    }));
    parts.extend([
        Info::Nodes(effort.nodes),
        Info::Nps(effort.nodes_a_second()),
        Info::HashFull(effort.fullness),
        Info::Time(vampirc_uci::Duration::milliseconds(effort.time.as_millis() as i64)),
    ]);
    parts.extend((!turns.is_empty()).then(|| Info::Any("pv".into(), turns.join(" "))));
    UciMessage::Info(parts)
}

pub fn best_move(verdict: &Verdict) -> String {
    match (verdict.actions.join(","), verdict.reply.join(",")) {
        (turn, _) if turn.is_empty() => "bestmove (none)".into(),
        (turn, reply) if reply.is_empty() => format!("bestmove {turn}"),
        (turn, reply) => format!("bestmove {turn} ponder {reply}"),
    }
}
