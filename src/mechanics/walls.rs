//! A move puts up a wall, or moves the duck: a square that no piece may enter or cross.
//!
//! The move and its wall are one action, as in `e2e4,e4d5`. The wall's square takes the bits of the tag and those below.

use super::passing::staying_on;
use super::{ExtraMoves, Filter, Judge, Terms, Text};
use crate::board::{Colour, Region, Square, SquareSet};
use crate::game::{Action, Commas, Feature, Form, Scene, Stakes, Wanted};
use crate::position::{Instance, MoveList, Position, Scope};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Takes};

pub const KEYS: &[Key] = &[
    Key::new(
        "wallingRule",
        Takes::OneOf(&["none", "arrow", "duck", "edge", "past", "static"]),
        "none",
        "Each move closes an empty square: one that the piece could go on to (arrow), any, until the next move (duck), one at the edge or beside a wall (edge), the one that it has left (past), or any (static). Here: {}.",
    )
    .general(),
    Key::new("wallingRegion", Takes::Squares, "*", "Walls go only on {}.").sided().general(),
    Key::when_true("wallOrMove", "A turn is either a move or a wall.").general(),
];

const WALL_SHIFT: u32 = 24;
/// Added to a wall's square, so that the tag is never 0.
const OFFSET: u8 = 32;
/// No board has this square.
const NO_WALL: Square = Square(191);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    Arrow,
    Duck,
    Edge,
    Past,
    Static,
}

struct Walls {
    rule: Rule,
    regions: [Region; 2],
    is_instead_of_move: bool,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("wallingRule") {
        return Ok(());
    }
    let rule = match game.value("wallingRule") {
        "arrow" => Rule::Arrow,
        "duck" => Rule::Duck,
        "edge" => Rule::Edge,
        "past" => Rule::Past,
        _ => Rule::Static,
    };
    let regions = game.regions_by_side("wallingRegion")?;
    let walls = game.keep(Walls { rule, regions, is_instead_of_move: game.flag("wallOrMove") });
    game.add_moves(walls);
    game.add_filter(walls);
    game.claim(Aspect::Walls);
    game.exclude(&[Aspect::ExtraMoves, Aspect::Turning], "only a plain move can carry a wall");
    game.exclude(&[Aspect::Fog], "which squares are empty is not seen");
    if !game.has_only_steps(&["roll", "move"]) {
        return Err(game.contradiction("turn", "only a throw may go with a move that carries a wall"));
    }
    if rule == Rule::Duck {
        game.variant.texts.push(walls);
    }
    game.variant.has_walls = true;
    game.variant.commas = Commas::JoinWalls;
    game.limit_dead_material(DeadMaterial::Never);
    game.variant.params.null_move = false;
    if game.pieces.iter().all(|piece| piece.recipe.all_routes().all(|route| !route.captures)) {
        game.variant.judges.push(walls);
        game.judge_by_goals_alone();
        // The good moves are too few among too many for their order to find them.
        game.variant.params.forgo_pruning(0);
    }
    Ok(())
}

fn with_wall(bare: Action, wall: Square) -> Action {
    Action(bare.0 | u32::from(wall.0 + OFFSET) << WALL_SHIFT)
}

fn split(action: Action) -> (Action, Square) {
    (Action(action.0 & ((1 << WALL_SHIFT) - 1)), Square((action.0 >> WALL_SHIFT) as u8 - OFFSET))
}

impl Walls {
    /// Where the wall of a move may go.
    #[inline(always)]
    fn sites<I: Instance>(&self, position: &Position<I>, bare: Action) -> I::Set {
        if self.is_instead_of_move && bare.form() != Form::Special {
            return SquareSet::EMPTY;
        }
        let left = if bare.has_origin() { I::Set::of(bare.from()) } else { SquareSet::EMPTY };
        let vacant = match bare.form() {
            Form::Castle => {
                let (king, rook) = position.castled(bare.from(), bare.to());
                (position.vacant() | left | SquareSet::of(bare.to())).without(king).without(rook)
            }
            _ => (position.vacant() | left | position.victims(bare)).without(bare.to()),
        };
        let grid = position.grid();
        let allowed = match self.rule {
            Rule::Arrow => {
                let movement = position.variant.table(position.mover(bare)).movement;
                movement.steps(position.side, bare.to(), position.obstacles() & !left)
            }
            Rule::Edge => {
                let inland =
                    [(0, 1), (0, -1), (1, 0), (-1, 0)].map(|step| grid.stepped(!position.walls() & grid.area(), step));
                !(inland[0] & inland[1] & inland[2] & inland[3])
            }
            Rule::Past => left,
            Rule::Duck | Rule::Static => SquareSet::FULL,
        };
        vacant & allowed & SquareSet::from_region(&self.regions[position.side])
    }
}

impl<I: Instance> Text<I> for Walls {
    fn show(&self, _: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        scene.has_duck = true;
    }
}

impl<I: Instance> Filter<I> for Walls {
    fn apply(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        if self.is_instead_of_move && wanted == Wanted::All && !position.is_checked(position.side) {
            list.stack().extend(position.board.side(position.side).first().map(staying_on));
        }
        let is_safe =
            |&action: &Action| position.variant.pseudo_royals.is_none_or(|royals| royals.allow(position, action));
        list.replace_each(|bare, list| {
            let unwalled = (self.is_instead_of_move && bare.form() != Form::Special).then_some(NO_WALL);
            let actions = self.sites(position, bare).into_iter().chain(unwalled).map(|wall| with_wall(bare, wall));
            // Quiescence asks whether a capture pays, which one wall shows as well as forty.
            list.extend(actions.filter(is_safe).take(if wanted == Wanted::All { usize::MAX } else { 1 }));
        });
    }

    fn count(&self, position: &Position<I>, list: &mut MoveList) -> u64 {
        if self.is_instead_of_move || position.variant.pseudo_royals.is_some() {
            self.apply(position, Wanted::All, list);
            return list.len() as u64;
        }
        list.iter().map(|&bare| u64::from(self.sites(position, bare).count())).sum()
    }

    fn reason(&self, position: &Position<I>, bare: Action) -> String {
        let example = self.sites(position, bare).first().or(self.is_instead_of_move.then_some(NO_WALL));
        example.map_or("that move leaves no square for its wall".into(), |wall| {
            format!("a move is written with its wall, as in {}", self.spell(position, with_wall(bare, wall)))
        })
    }
}

impl<I: Instance> ExtraMoves<I> for Walls {
    /// The filter makes them, out of the moves that all other filters have left.
    fn add(&self, _: &Position<I>, _: Wanted, _: &mut MoveList) {}

    fn make(&self, position: &mut Position<I>, action: Action) {
        let (bare, wall) = split(action);
        if bare.form() == Form::Special {
            position.count_move()
        } else {
            position.make_board_move(bare)
        }
        if wall != NO_WALL {
            let duck = if self.rule == Rule::Duck { position.walls() } else { SquareSet::EMPTY };
            position.toggle_walls(duck | SquareSet::of(wall));
            position.en_passant = position.en_passant.without(wall);
        }
    }

    /// Fairy-Stockfish writes a1 for a move that has no wall.
    fn spell(&self, position: &Position<I>, action: Action) -> String {
        let (bare, wall) = split(action);
        let wall = if wall == NO_WALL { Square(0) } else { wall };
        format!("{},{}", position.spell_board_move(bare), position.grid().names(&[position.written_target(bare), wall]))
    }

    fn victims(&self, position: &Position<I>, action: Action) -> I::Set {
        let (bare, _) = split(action);
        if bare.form() == Form::Special { SquareSet::EMPTY } else { position.victims(bare) }
    }

    fn stakes(&self, position: &Position<I>, action: Action) -> Stakes {
        position.board_move_stakes(split(action).0)
    }
}

impl<I: Instance> Judge<I> for Walls {
    /// Where nothing is captured, the side with more room lasts longer.
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for side in Colour::BOTH {
            let moves = position.for_side(side).count_board_moves(Scope::of(Wanted::All));
            terms.push((side, Feature::Goal(2), (100.0 * (moves as f32).sqrt()) as i32));
        }
    }
}
