//! The public face of the engine. Everything here is promised to keep working, so there is little of it.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::engine::{Engine, Entry, Limits, STACK_SIZE, Settings};

/// Why something was refused, in a sentence for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

fn explain(fault: anyhow::Error) -> Error {
    Error(format!("{fault:#}"))
}

/// How much a search may think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// About so long.
    Time(Duration),
    /// So many positions. With the option `Seed` set, the result is the same on every run.
    Nodes(u64),
    /// So many moves ahead.
    Depth(u32),
}

/// One of the games, in progress. Actions and positions are text, as `motley games NAME` describes them.
///
/// ```
/// use motley::{Game, Limit};
///
/// let mut game = Game::new("3check")?;
/// game.set_position("6k1/5ppp/8/8/2B5/8/q7/6K1 w - - 1+3 0 1")?;
/// for action in game.search(Limit::Nodes(1000)) {
///     game.play(&action)?;
/// }
/// assert_eq!(game.result(), Some(("1-0".into(), "checks")));
/// # Ok::<(), motley::Error>(())
/// ```
pub struct Game(Engine);

impl Game {
    /// The name of every game.
    ///
    /// ```
    /// assert!(motley::Game::names().any(|name| name == "darkness"));
    /// ```
    pub fn names() -> impl Iterator<Item = &'static str> {
        Entry::all().into_iter().map(|game| game.name)
    }

    /// A game at its start, by its name or an alias.
    pub fn new(name: &str) -> Result<Game, Error> {
        Entry::find(name).and_then(|game| Engine::new(Settings::from(game))).map(Game).map_err(explain)
    }

    /// Sets an option by its UCI name. One that changes the start, such as an army, begins the game anew.
    ///
    /// ```
    /// let mut game = motley::Game::new("letitdice")?;
    /// game.set_option("Players", "3")?;
    /// assert_eq!(game.position().as_deref(), Some("0/0/0 p1"));
    /// # Ok::<(), motley::Error>(())
    /// ```
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.0.set_option(name, value).map_err(explain)
    }

    /// Starts from a FEN. If it is refused, nothing changes.
    pub fn set_position(&mut self, fen: &str) -> Result<(), Error> {
        self.0.record().restarted(Some(fen)).and_then(|_| self.0.set_position(Some(fen), &[""; 0])).map_err(explain)
    }

    /// The FEN, unless the actions played hide a secret.
    pub fn position(&self) -> Option<String> {
        self.0.record().fen().ok()
    }

    /// Who is to act: `white`, `black`, `chance`, or `p1` and so on. None once the game is over.
    pub fn actor(&self) -> Option<String> {
        self.0.record().status().actor().map(|actor| actor.to_string())
    }

    /// The result (`1-0`, `0-1`, `1/2-1/2`, or `p1` and so on) and its reason in a word, once the game is over.
    pub fn result(&self) -> Option<(String, &'static str)> {
        self.0.record().status().outcome().map(|outcome| (outcome.result(), outcome.reason))
    }

    /// The legal actions.
    ///
    /// ```
    /// let mut game = motley::Game::new("dicechess")?;
    /// assert_eq!(game.actions(), ["dice:1", "dice:2"]);
    /// game.play("dice:2")?;
    /// assert_eq!(game.play("e2e4").unwrap_err().to_string(), "'e2e4' is not legal: the die shows 2 (knight)");
    /// # Ok::<(), motley::Error>(())
    /// ```
    pub fn actions(&self) -> Vec<String> {
        self.0.record().actions()
    }

    /// Plays one action.
    pub fn play(&mut self, action: &str) -> Result<(), Error> {
        self.0.record_mut().act_all(&[action]).map_err(explain)
    }

    /// Takes back the last action, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let record = self.0.record_mut();
        record.length().checked_sub(1).map(|length| record.truncate(length)).is_some()
    }

    /// Chooses the actor's actions until someone else must act, without playing them. For chance it draws one.
    pub fn search(&mut self, limit: Limit) -> Vec<String> {
        let limits = match limit {
            Limit::Time(time) => Limits { move_time: Some(time), ..Limits::NONE },
            Limit::Nodes(nodes) => Limits { nodes: Some(nodes), ..Limits::NONE },
            Limit::Depth(depth) => Limits { depth: Some(depth), ..Limits::NONE },
        };
        let task = self.0.task(limits, Vec::new());
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(|| task.finish().actions);
        thread.expect("the system can start one thread").join().expect("a panic has been reported")
    }

    /// Counts the lines of so many actions, up to 255.
    ///
    /// ```
    /// assert_eq!(motley::Game::new("chess")?.perft(3)?, 8902);
    /// # Ok::<(), motley::Error>(())
    /// ```
    pub fn perft(&self, depth: u32) -> Result<u64, Error> {
        let (record, threads) = (self.0.record(), self.0.settings().style.threads);
        record.may_count(depth).map_err(explain)?;
        Ok(record.perft(depth, threads, &AtomicBool::new(false), &mut |_, _| {}).expect("nothing stops this count"))
    }
}

/// The report of `motley study --json`, after about so long on one thread.
///
/// `game` is a name, or the text of a file of games. The text's last game is studied, and none of them can be named later.
///
/// ```
/// let report = motley::study("[quick:3check]\ncastling = false", std::time::Duration::from_millis(200))?;
/// assert!(report.contains(r#""game":"quick""#));
/// # Ok::<(), motley::Error>(())
/// ```
pub fn study(game: &str, time: Duration) -> Result<String, Error> {
    crate::study::of_name_or_text(game, time).map(|report| report.to_string()).map_err(explain)
}
