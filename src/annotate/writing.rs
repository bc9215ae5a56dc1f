//! Writes a game again, with our notes among its own.

use anyhow::Result;

use super::{Annotated, Judgement, Note};
use crate::pgn::{Game, Movetext, tag_lines};

/// The glyphs that judge a move, from `!` to `?!`.
const JUDGING_GLYPHS: [&str; 6] = ["$1", "$2", "$3", "$4", "$5", "$6"];

/// `text` is that of the file which holds the game.
pub fn pgn(text: &str, game: &Game, annotated: &Annotated) -> Result<String> {
    let mut movetext = Movetext::new(&annotated.settings, annotated.fen.as_deref())?;
    game.remarks(text, 0).for_each(|remark| movetext.copy(remark));
    for (index, (note, written)) in annotated.actions.iter().zip(game.actions()).enumerate() {
        let remarks: Vec<String> =
            game.remarks(text, index + 1).filter_map(|remark| without_ours(remark, note)).collect();
        let (glyphs, mut remarks): (Vec<String>, Vec<String>) =
            remarks.into_iter().partition(|remark| remark.starts_with('$'));
        // The author's own judgement stands.
        let own_sign = &written[written.trim_end_matches(['!', '?']).len()..];
        let is_judged = !own_sign.is_empty() || glyphs.iter().any(|glyph| JUDGING_GLYPHS.contains(&glyph.as_str()));
        let (sign, word) = note.judgement.map_or(("", ""), signs);

        let commas = game.commas;
        let mut better = movetext.branch();
        let turns = note
            .better
            .iter()
            .map(|turn| commas.split(turn).into_iter().map(|action| better.play(action, "")).collect());
        let names: Vec<Vec<String>> = turns.collect::<Result<_>>()?;
        movetext.play(&note.action, if is_judged { own_sign } else { sign })?;
        glyphs.iter().for_each(|glyph| movetext.copy(glyph));
        let mut ours = Vec::from_iter(note.eval.as_ref().map(|eval| format!("[%eval {eval}]")));
        ours.extend(note.luck.map(|luck| format!("[%luck {luck:+.1}]")));
        let advice = names.first().map(|best| format!("{word}. {} was best.", best.join(" ")));
        let is_told = |advice: &String| remarks.iter().any(|remark| single_spaced(remark).contains(advice));
        let advice = advice.filter(|advice| !is_told(advice));
        advice.iter().for_each(|advice| movetext.comment(advice));
        // Lichess has all commands in one comment.
        match remarks.first_mut().filter(|remark| remark.starts_with('{') && !ours.is_empty()) {
            Some(comment) => *comment = format!("{{{} {}}}", ours.join(" "), comment[1..comment.len() - 1].trim()),
            None => movetext.comment(&ours.join(" ")),
        }
        remarks.iter().for_each(|remark| movetext.copy(remark));
        let is_given =
            |best: &Vec<String>| remarks.iter().any(|remark| first_move(remark) == best.first().map(String::as_str));
        if advice.is_some() && !names.first().is_some_and(is_given) {
            movetext.add_variation(better);
        }
    }
    Ok(tag_lines(&tags(game, annotated)) + &movetext.finish(game.result(text)))
}

fn signs(judgement: Judgement) -> (&'static str, &'static str) {
    match judgement {
        Judgement::Inaccuracy => ("?!", "Inaccuracy"),
        Judgement::Mistake => ("?", "Mistake"),
        Judgement::Blunder => ("??", "Blunder"),
    }
}

/// Of a variation.
fn first_move(remark: &str) -> Option<&str> {
    remark.strip_prefix('(')?.split([' ', '\n', '.', ')', '!', '?']).find(|word| word.contains(char::is_alphabetic))
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A comment without the commands that we write anew. None if they were all that it held.
fn without_ours(remark: &str, note: &Note) -> Option<String> {
    let mut remark = remark.to_string();
    let commands = [note.eval.is_some().then_some("[%eval"), note.luck.map(|_| "[%luck")];
    for command in commands.into_iter().flatten() {
        if let Some(start) = remark.find(command).filter(|_| remark.starts_with('{'))
            && let Some(length) = remark[start..].find(']')
        {
            remark = format!("{}{}", &remark[..start], remark[start + length + 1..].trim_start());
        }
    }
    (!remark.trim_matches(|sign: char| sign.is_whitespace() || "{}".contains(sign)).is_empty()).then_some(remark)
}

fn tags(game: &Game, annotated: &Annotated) -> Vec<(String, String)> {
    let mut ours = Vec::from_iter(game.tag("Annotator").is_none().then(|| ("Annotator".into(), "motley".into())));
    for (side, summary) in [("White", &annotated.white), ("Black", &annotated.black)] {
        ours.extend(summary.accuracy.map(|accuracy| (format!("{side}Accuracy"), format!("{accuracy:.1}"))));
        ours.extend(summary.luck.map(|luck| (format!("{side}Luck"), format!("{luck:+.1}"))));
    }
    let kept = game
        .tags()
        .iter()
        .filter(|(name, _)| ours.iter().all(|(own, _): &(String, _)| !own.eq_ignore_ascii_case(name)));
    kept.chain(&ours).cloned().collect()
}
