//! Results, draws, and the reasons given for illegal actions.

use crate::harness::{Engine, assert_has};

#[test]
fn each_ending_has_its_result_and_reason() {
    let knights = "g1f3 g8f6 f3g1 f6g8";
    for (game, position, status) in [
        ("chess", "startpos moves f2f3 e7e5 g2g4 d8h4", "over 0-1 checkmate"),
        ("chess", "7k/5Q2/8/8/8/8/8/K7 b", "over 1/2-1/2 stalemate"),
        ("chess", &format!("startpos moves {knights}"), "turn white"),
        ("chess", &format!("startpos moves {knights} {knights}"), "over 1/2-1/2 repetition"),
        ("chess", &format!("startpos moves {knights} {knights} e2e4"), "turn black"),
        ("chess", "r3k3/8/8/8/8/8/8/R3K3 w Qq - 0 1 moves a1b1 a8b8 b1a1 b8a8 a1b1 a8b8 b1a1 b8a8", "turn white"),
        ("chess", "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80 moves b1b2", "over 1/2-1/2 fifty-moves"),
        ("chess", "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80 moves a2a3", "turn black"),
        ("chess", "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80 moves b1b8", "over 1-0 checkmate"),
        ("chess", "7k/8/8/8/8/8/8/KN6 w", "over 1/2-1/2 material"),
        ("chess", "b6k/8/8/8/8/8/8/KB6 w", "over 1/2-1/2 material"),
        ("chess", "1b5k/8/8/8/8/8/8/KB6 w", "turn white"),
        ("chess", "7k/8/8/8/8/8/8/KNN5 w", "turn white"),
        ("crazyhouse", "7k/8/8/8/8/8/8/KN6[] w", "turn white"),
        ("crazyhouse", "7k/8/8/8/8/8/8/K7[N] w - - 99 80 moves N@c3", "over 1/2-1/2 fifty-moves"),
        ("pocketknight", "7k/8/8/8/8/8/8/KN6[N] w", "turn white"),
        ("bughouse", "R6k/6pp/8/8/8/8/8/K7[] b", "over 1-0 checkmate"),
        ("bughouse", "R6k/6pp/8/8/8/8/8/K7[] b - - 0 1 moves hold:n", "turn black"),
        ("3check", "7k/8/8/8/8/8/8/KN6 w", "turn white"),
        ("3check", "7k/8/8/8/8/8/8/K7 w", "over 1/2-1/2 material"),
        ("1check", "startpos moves e2e4 d7d5 f1b5", "over 1-0 checks"),
        ("doublemove", "startpos moves g1f3 f3g1 g8f6 f6g8 g1f3 f3g1 g8f6", "turn black"),
        ("doublemove", "startpos moves g1f3 f3g1 g8f6 f6g8 g1f3 f3g1 g8f6 f6g8", "over 1/2-1/2 repetition"),
        ("doublemove", "7k/8/8/8/8/8/8/KR6 w - - 99 80 moves b1b2", "turn white"),
        ("dicechess", "startpos", "turn chance"),
        ("key111", "k5/6/6/6/6/5K w", "over 0-1 no-move"),
        ("actress", "k11/2S9/12/12/12/12/12/12/12/12/12/1S9K b", "over 1-0 stalemate"),
        ("actress", "k11/12/12/12/12/12/12/12/12/P11/12/11K w - - 99 80 moves a3b3", "over 1/2-1/2 fifty-moves"),
    ] {
        assert_eq!(Engine::at(game, position).status(), status, "{game}: {position}");
    }
}

#[test]
fn in_actress_whoever_starts_a_repetition_loses() {
    let board = "k11/12/12/12/12/12/12/12/12/12/12";
    let quiet = "b1c1 a12a11 c1b1 a11a12";
    assert_eq!(
        Engine::at("actress", &format!("{board}/1S9K w - - 0 20 moves {quiet} {quiet}")).status(),
        "over 0-1 repetition"
    );
    let chase = "a12b12 a1b1 b12a12 b1a1";
    assert_eq!(
        Engine::at("actress", &format!("{board}/S10K b - - 0 20 moves {chase} {chase}")).status(),
        "over 0-1 repetition"
    );
}

#[test]
fn an_illegal_action_is_refused_with_the_rule_it_breaks() {
    for (game, position, action, reason) in [
        ("chess", "startpos", "e3e4", "no piece on e3"),
        ("chess", "startpos", "e7e5", "it is White's turn"),
        ("chess", "startpos", "g1g3", "cannot move to g3"),
        ("chess", "startpos", "e1g1", "castle"),
        ("chess", "startpos", "banana", "look like"),
        ("chess", "startpos moves e2e4 d7d5 f1b5", "a7a6", "would be in check"),
        ("chess", "7k/P7/8/8/8/8/8/K7 w", "a7a8", "letters qrbn"),
        ("chess", "startpos moves f2f3 e7e5 g2g4 d8h4", "a2a3", "the game is over"),
        ("crazyhouse", "7k/8/8/8/8/8/8/K7[P] w", "P@c1", "may not be dropped on c1"),
        ("crazyhouse", "startpos", "N@f3", "no N in hand"),
        ("bughouse", "startpos", "hold:K", "cannot be in hand"),
        ("dicechess", "startpos", "e2e4", "thrown first"),
        ("dicechess", "startpos", "dice:4", "no rook can move"),
        ("dicechess", "startpos moves dice:2", "e2e4", "the die shows 2 (knight)"),
        ("doubleblitz", "6rk/6pp/8/8/8/8/8/K7[N] w", "N@f7", "a drop may not give mate"),
        ("maximum", "startpos moves a2a3", "b2b3", "must be a longest, which here is 2.24"),
        ("twiknight", "startpos moves g1f3e5 a7a6", "b1c3d5", "has used its double move"),
        ("bishoprace", "startpos moves e2e4 a7a6", "f1a6", "a bishop cannot capture a pawn"),
        ("reflex", "6k1/5ppp/8/8/8/8/8/R5K1 w", "a1a2", "can mate in one must"),
        ("draughts", "startpos moves e2e4 d7d5", "e4d5", "jumps over its victim"),
        ("transporter", "startpos", "t:d1d2", "not on d1"),
        ("coin", "startpos moves e2e4 coin:e5", "e7e5", "the coin is on e5"),
        ("coin", "startpos moves e2e4", "e7e5", "put down first"),
        ("fools", "startpos moves e2e4", "e1e2", "the opponent's king"),
        ("cardchess", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 white-cards=PK", "a1a2", "no card names a rook"),
        ("cardchess", "startpos moves e2e4", "card:NB", "must name one of P"),
        ("outlands", "RR6/8/4k3/8/8/8/8/K7 w - - 0 1 out=N1,N2", "out:a8", "two pieces in the outlands"),
        ("cheaters", "startpos", "rule:K+R3", "make mate impossible"),
        ("cheaters", "startpos", "rule:N-N", "take a move away"),
        ("cheaters", "startpos", "rule:N+R@f", "must allow a new move"),
        ("cheaters", "startpos", "rule:N+X", "'X' is no Betza move"),
        ("cheaters", "startpos", "rule:N+R@z", "a file, a rank, dark or light"),
        ("cheaters", "startpos moves rule:P+F", "e2e4", "only P+F allows"),
        ("cheaters", "startpos moves rule:P+F e2d3 a7a6", "rule:N+B", "cheated already"),
        ("cheaters", "startpos moves f2f3 e7e5 g2g4 d8h4", "rule:K+N", "no ordinary move"),
        ("key111", "startpos", "b1c3", "only captures"),
        ("actress", "k4a6/12/12/12/12/12/12/12/12/12/12/5A5K w", "f1f12", "cannot capture another yet"),
        ("actress", "k11/12/12/12/12/12/12/12/12/12/12/1S9K w - - 0 40 checks=15,0", "b1a1", "15 checks in a row"),
    ] {
        let refusal = Engine::at(game, position).refusal(&format!("act {action}"));
        assert_has(&refusal, &format!("'{action}'"));
        assert_has(&refusal, reason);
    }
}
