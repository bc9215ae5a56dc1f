//! Reads and validates the rules that every board game has.

use super::armies::Pairing;
use super::fault::Fault;
use super::pieces::{self, CHESSMEN};
use super::reader::{Reader, read_file};
use super::rules::{Captures, NMoveRule, Roles, Royalty, Rules};
use super::script::{self, Turn};
use super::spec::Spec;
use super::start::Start;
use crate::board::{Bitboard, Colour, Grid, KING, Kind, Kinds, Movement, Recipe, SquareSet};

/// All that is known of a game before its instance is chosen and its mechanics are installed.
pub struct Outline<'a> {
    pub reader: Reader<'a>,
    pub roles: Roles,
    pub rules: Rules,
    pub start: Start,
    pub worth: [i32; Kind::LIMIT],
    /// The steps of one move of a turn.
    pub script: Vec<&'static str>,
    pub turn: Turn,
    pub legend: Vec<String>,
}

impl<'a> Outline<'a> {
    pub fn read(spec: &'a Spec, armies: [Option<&str>; 2]) -> Result<Outline<'a>, Fault> {
        let grid = Grid::new(read_file(&spec.line_or_default("maxFile"))? + 1, spec.number("maxRank") as i32);
        let mut defined = pieces::defined(spec, grid)?;
        let mut fen = spec.value("startFen").to_string();
        if !fen.contains(' ') {
            fen += " w";
        }
        let pairing = Pairing::read(spec, grid, armies)?;
        if let Some(pairing) = &pairing {
            pairing.replace(spec, &mut defined)?;
            let (placement, rest) = fen.split_at(fen.find(' ').unwrap_or(fen.len()));
            fen = pairing.dress(placement) + rest;
        }
        let mut reader = Reader { spec, grid, pieces: pieces::numbered(spec, defined)? };
        reader.refine_pieces()?;
        let start = Start::read(&reader, fen)?;
        for kind in reader.kinds_where(|piece| piece.place.is_none()).iter() {
            reader.pieces[kind.index()].place = start.place(&reader, kind);
        }
        let royal = reader.kinds_where(|piece| piece.chessman == Some(KING));
        let king = royal.iter().next().or(reader.stand_in_for_king()?);
        let roles = Roles {
            grid,
            kinds: reader.pieces.len() as u8,
            pawn: reader.pawn(),
            king: king.filter(|&king| Some(king) != reader.pawn()),
        };
        let worth = read_worth(&reader, &roles)?;
        let rules = read_rules(&reader, &roles, &start, &worth)?;
        let (script, turn) = script::read(spec)?;
        let legend = pairing.map(|pairing| pairing.legend()).unwrap_or_default();
        let outline = Outline { reader, roles, rules, start, worth, script, turn, legend };
        outline.check_royalty()?;
        outline.check_start().map(|()| outline)
    }

    /// Whether the instance for the board and men of chess can play it.
    pub fn has_chessmen(&self) -> bool {
        has_chessmen(&self.reader, &self.roles)
            && self.rules.en_passant_takers == [Kinds::NONE; 2]
            && !self.start.has_walls
            && !self.start.held.intersects(self.kings())
    }

    pub fn kings(&self) -> Kinds {
        self.roles.king.into_iter().collect()
    }

    fn check_royalty(&self) -> Result<(), Fault> {
        let Outline { reader, rules, .. } = self;
        let royalty = reader.changed("royalty").cloned().unwrap_or_else(|| reader.line_or_default("king"));
        let refuse = |key: &str, reason| Err(reader.line_or_default(key).contradicts(&royalty, reason));
        let is_royal = rules.royalty != Royalty::None;
        let promotes_to_king =
            rules.promotion.choices.iter().any(|list| list.as_slice().iter().any(|&kind| self.kings().contains(kind)));
        if is_royal && promotes_to_king {
            let key = ["promotionPieceTypesWhite", "promotionPieceTypesBlack"]
                .into_iter()
                .find(|key| reader.changed(key).is_some());
            refuse(key.unwrap_or("promotionPieceTypes"), "a side has one royal king")
        } else if is_royal && rules.promotion.all_promoters().intersects(self.kings()) {
            refuse(
                if reader.changed("promotionPawnTypes").is_some() { "promotionPawnTypes" } else { "pawnTypes" },
                "a royal king cannot promote",
            )
        } else if is_royal && rules.captures.immune.intersects(self.kings()) {
            refuse("immuneTypes", "a royal king must be open to attack")
        } else if rules.royalty == Royalty::Check && rules.captures.takes_own {
            refuse("selfCapture", "it needs a game without check, so set royalty")
        } else if rules.royalty == Royalty::Check && rules.promotion.changes_colour {
            refuse("promotionChangesColour", "it needs a game without check, so set royalty")
        } else if rules.royalty != Royalty::Check && reader.changed("checkmateValue").is_some() {
            refuse("checkmateValue", "there is no mate without check")
        } else if rules.captures.takes_own && !rules.castling.rooks.is_empty() {
            let reason = "castling may be written as the king taking its own rook";
            Err(reader.line_or_default("selfCapture").contradicts(&reader.line_or_default("castling"), reason))
        } else {
            Ok(())
        }
    }

    fn check_start(&self) -> Result<(), Fault> {
        match self.reader.changed("shuffledStart") {
            Some(line) if !self.start.can_be_shuffled(&self.reader, self.kings()) => {
                let reason =
                    "only two full first ranks that match, each with a king between two rooks, can be shuffled";
                Err(line.contradicts(&self.reader.line_or_default("startFen"), reason))
            }
            _ => Ok(()),
        }
    }
}

pub fn has_chessmen(reader: &Reader, roles: &Roles) -> bool {
    *roles == Roles::CHESS && roles.kinds().all(|kind| reader.pieces[kind.index()].moves_as(kind))
}

/// From the file if it says, and otherwise from a piece's moves.
fn read_worth(reader: &Reader, roles: &Roles) -> Result<[i32; Kind::LIMIT], Fault> {
    let mut given: [Vec<i32>; Kind::LIMIT] = Default::default();
    for (key, rook) in [("pieceValueMg", 1275), ("pieceValueEg", 1380)] {
        let line = reader.line_or_default(key);
        for (kinds, text) in reader.items_by_kind(&line, ' ')? {
            let value = text
                .parse::<i32>()
                .ok()
                .filter(|value| value.unsigned_abs() < 20_000)
                .ok_or_else(|| line.misfit(text))?;
            kinds.iter().for_each(|kind| given[kind.index()].push(value * 510 / rook));
        }
    }
    let is_chess = has_chessmen(reader, roles);
    let worth = |index: usize| match (&given[index][..], reader.pieces.get(index)) {
        (_, None) => 0,
        ([], _) if is_chess => CHESSMEN[index].worth,
        ([], _) if roles.pawn == Some(Kind(index as u8)) => 100,
        ([], Some(piece)) => appraise(&piece.recipe).min(4000),
        (values, _) => (values.iter().sum::<i32>() / values.len() as i32).clamp(0, 4000),
    };
    Ok(std::array::from_fn(worth))
}

fn appraise(recipe: &Recipe) -> i32 {
    match recipe.grid.words() {
        1 => Movement::<Bitboard<1>>::shared(recipe).worth,
        2 => Movement::<Bitboard<2>>::shared(recipe).worth,
        _ => Movement::<Bitboard<4>>::shared(recipe).worth,
    }
}

fn read_rules(reader: &Reader, roles: &Roles, start: &Start, worth: &[i32]) -> Result<Rules, Fault> {
    let kings: Kinds = roles.king.into_iter().collect();
    let has_king = Colour::BOTH.map(|colour| start.squares(colour, kings).any());
    let has_any_king = has_king != [false; 2] || start.held.intersects(kings);
    let royalty = match reader.value("royalty") {
        "check" if !has_any_king || reader.changed("king").is_none() => Royalty::None,
        // A duck can shield a king, so a mechanic judges its safety once the duck is down.
        "check" if reader.value("wallingRule") == "duck" => Royalty::Capture,
        "check" => Royalty::Check,
        "capture" if has_any_king => Royalty::Capture,
        _ => Royalty::None,
    };
    let pawns = reader.pawn_types()?;
    Ok(Rules {
        royalty,
        has_king,
        kings_may_face: !reader.flag("flyingGeneral") || royalty != Royalty::Check,
        captures: Captures {
            harmless: reader.kinds("harmlessTypes")?,
            immune: reader.kinds("immuneTypes")?,
            mutually_immune: reader.kinds("mutuallyImmuneTypes")?.and(reader.keyed("janggiCannon")),
            takes_own: reader.flag("selfCapture"),
        },
        promotion: reader.promotion(worth)?,
        double_step_zone: reader.double_step_zones()?,
        en_passant_zone: reader.en_passant_zones()?,
        en_passant_takers: reader.en_passant_takers()?,
        castling: reader.castling(roles, start)?,
        n_move_rule: NMoveRule {
            limit: Some(2 * reader.number("nMoveRule") as u16).filter(|&limit| limit > 0).unwrap_or(u16::MAX),
            kinds: reader.kinds_by_side("nMoveRuleTypes", pawns)?,
            counts_reversible: reader.flag("nMoveRuleReversible"),
        },
    })
}
