//! A bot for CodinGame that plays its first valid action, except for one quirk. It keeps its own
//! board by the referee's rules, and dies if any line of its input differs from that.

use std::io;
use std::time::Duration;

const STEAL: i32 = -2;
/// Longer than any test waits, but not for ever if a test fails to end it.
const HANG: Duration = Duration::from_secs(600);

/// The rows from the top.
struct Board([[u8; 9]; 7]);

impl Board {
    fn act(&mut self, player: u8, action: i32) {
        let cell = match action {
            -1 => return,
            STEAL => self.0[6].iter_mut().find(|it| **it == b'0'),
            _ => self.0.iter_mut().map(|row| &mut row[action as usize]).rfind(|it| **it == b'.'),
        };
        *cell.unwrap() = b'0' + player;
    }
}

pub fn main(quirk: &str) {
    let mut lines = io::stdin().lines().map(Result::unwrap);
    let mut line = || lines.next().unwrap_or_else(|| std::process::exit(0));
    let ids = line();
    let own = ["0 1", "1 0"].iter().position(|&it| it == ids).unwrap() as u8;
    let mut board = Board([[b'.'; 9]; 7]);
    for turn in (own..64).step_by(2) {
        assert_eq!(line(), turn.to_string());
        let rows: Vec<_> = (0..7).map(|_| line().into_bytes()).collect();
        let actions: Vec<i32> =
            (0..line().parse().unwrap()).map(|_| line().parse().unwrap()).collect();
        board.act(1 - own, line().parse().unwrap());
        let open = (0..9).filter(|&column| board.0[0][column as usize] == b'.');
        assert!(rows == board.0 && open.chain((turn == 1).then_some(STEAL)).eq(actions.clone()));

        let (action, word) = match (quirk, turn) {
            ("steal", 1) | ("greedy", _) => (STEAL, "Steal".to_owned()),
            ("minus-two", 1) => (STEAL, STEAL.to_string()),
            ("wide", _) => (0, "9".to_owned()),
            ("centre", 0) => (4, "4".to_owned()),
            _ => (actions[0], actions[0].to_string()),
        };
        match (quirk, turn) {
            ("slow", _) => std::thread::sleep(Duration::from_millis(300)),
            ("hang", 2..) => std::thread::sleep(HANG),
            ("crash", 2..) => panic!("out of cheese"),
            _ => {}
        }
        println!("{word} and a message");
        board.act(own, action);
    }
}
