//! Reads and validates the rules that every board game has.

use super::armies::Pairing;
use super::fault::Fault;
use super::pieces::{self, CHESSMEN};
use super::reader::{Reader, read_file};
use super::rules::{Captures, Castling, KindList, NMoveRule, Promotion, Roles, Royalty, Rules};
use super::script::{self, Turn};
use super::spec::Spec;
use super::start::Start;
use crate::board::{Bitboard, Colour, Grid, KING, Kind, Kinds, Movement, Recipe, Region, SquareSet};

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
        let king = if royal.is_empty() { reader.kinds("castlingKingPiece")? } else { royal }.iter().next();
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

    pub fn has_chessmen(&self) -> bool {
        has_chessmen(&self.reader, &self.roles)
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
        } else if is_royal && rules.promotion.promoters.intersects(self.kings()) {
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
                let reason = "only two full first ranks of eight, with the king on the e-file, can be shuffled";
                Err(line.contradicts(&self.reader.line_or_default("startFen"), reason))
            }
            _ => Ok(()),
        }
    }
}

fn has_chessmen(reader: &Reader, roles: &Roles) -> bool {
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
        _ => Movement::<Bitboard<3>>::shared(recipe).worth,
    }
}

fn read_rules(reader: &Reader, roles: &Roles, start: &Start, worth: &[i32]) -> Result<Rules, Fault> {
    let kings: Kinds = roles.king.into_iter().collect();
    let has_king = Colour::BOTH.map(|colour| start.squares(colour, kings).any());
    let is_royal = reader.changed("king").is_some() && has_king != [false; 2];
    let royalty = match reader.value("royalty") {
        "check" if is_royal => Royalty::Check,
        "capture" if has_king != [false; 2] => Royalty::Capture,
        _ => Royalty::None,
    };
    let has_double_step = reader.flag("doubleStep") && roles.pawn.is_some();
    Ok(Rules {
        royalty,
        has_king,
        captures: Captures {
            harmless: reader.kinds("harmlessTypes")?,
            immune: reader.kinds("immuneTypes")?,
            takes_own: reader.flag("selfCapture"),
        },
        promotion: read_promotion(reader, worth)?,
        double_step_zone: reader
            .regions("doubleStepRegion")?
            .map(|zone| if has_double_step { zone } else { Region::EMPTY }),
        en_passant_zone: [reader.region("enPassantRegion")?; 2]
            .map(|zone| if has_double_step && reader.flag("enPassant") { zone } else { Region::EMPTY }),
        castling: read_castling(reader, roles)?,
        n_move_rule: NMoveRule {
            limit: Some(2 * reader.number("nMoveRule") as u16).filter(|&limit| limit > 0).unwrap_or(u16::MAX),
            kinds: reader.first_kinds(&["nMoveRuleTypes", "pawnTypes"])?,
            is_forward_only: reader.flag("nMoveRuleForwardOnly"),
            counts_drops: reader.flag("nMoveRuleDrops"),
        },
    })
}

fn read_promotion(reader: &Reader, worth: &[i32]) -> Result<Promotion, Fault> {
    let promoters = reader.first_kinds(&["promotionPawnTypes", "pawnTypes"])?;
    let choices = |colour: Colour| {
        let allowed = reader.first_kinds(&[&format!("promotionPieceTypes{colour}"), "promotionPieceTypes"])?;
        let mut kinds: Vec<Kind> =
            allowed.without(promoters).iter().filter(|&kind| Some(kind) != reader.pawn()).collect();
        kinds.sort_by_key(|kind| -worth[kind.index()]);
        Ok(KindList::new(&kinds))
    };
    let zone = reader.regions("promotionRegion")?;
    Ok(Promotion {
        promoters,
        choices: [choices(Colour::White)?, choices(Colour::Black)?],
        zone,
        forced_zone: if reader.flag("mandatoryPawnPromotion") { zone } else { [Region::EMPTY; 2] },
        changes_colour: reader.flag("promotionChangesColour"),
    })
}

fn read_castling(reader: &Reader, roles: &Roles) -> Result<Castling, Fault> {
    let kings: Kinds = roles.king.into_iter().collect();
    let rooks = reader.kinds("castlingRookPieces")?.without(kings).without(roles.pawn.into_iter().collect());
    let rooks = if reader.flag("castling") && !kings.is_empty() { rooks } else { Kinds::NONE };
    let swaps = reader.flag("castlingSwaps");
    let mut king_files = [0; 2];
    for (wing, key) in ["castlingQueensideFile", "castlingKingsideFile"].into_iter().enumerate() {
        let line = reader.line_or_default(key);
        king_files[wing] = read_file(&line)?;
        let rook_file = king_files[wing] + [1, -1][wing];
        let fit = [king_files[wing], rook_file].iter().all(|file| (0..reader.grid.files).contains(file));
        if !fit && !rooks.is_empty() && !swaps {
            let reason = "the king or the rook would castle off the board, so change it or set castling = false";
            return Err(line.contradicts(&reader.line_or_default("maxFile"), reason));
        }
    }
    let colourbound = if reader.flag("castlingKeepsShade") {
        reader.kinds_where(pieces::PieceType::is_colourbound)
    } else {
        Kinds::NONE
    };
    Ok(Castling {
        rooks,
        king_files,
        swaps,
        through_check: reader.flag("castlingThroughCheck"),
        colourbound: Kinds(colourbound.0 & rooks.0),
    })
}
