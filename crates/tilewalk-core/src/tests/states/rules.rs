//! The notations of the rules with many states, and `.rule` files.

use tilewalk_base::error::ErrorKind;
use tilewalk_base::rule::{Rule, RuleTable};
use tilewalk_base::runtime::Runtime;

use crate::tests::place;

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn each_spelling_gives_the_plainest() {
    for (plainest, others) in [
        ("345/2/4", "B2/S345/C4 b2/s345/g4 g4b2s345 B2/S345/4 345_2_4 StarWars"),
        ("/2/3:T9,9", "B2/S/C3:T9 BriansBrain:T9"),
        ("12/2o/4H", "B2o/S12/C4H B2o/S12H/4 g4b2os12h"),
        ("B3/S23", "23/3/2 g2b3s23"),
        ("MAPWjplww/7", "MAPWjplww==/7"),
        (
            "R5,C2,S33-57,B34-45",
            "R5,C0,M1,S34..58,B34..45,NM 5,34,45,34,58 r5,c1,s33-40,41-57,b34-45,nm Bosco",
        ),
        ("R2,C5,S4-7,9,B,N+", "R2,C5,M0,S9,4-7,B,N+"),
        ("R1,C2,S,B1,NN", "R1,C0,M1,S0..0,B1..1,NN"),
        ("LifeHistory", "B3/S23History lifehistory"),
        ("B36/S23History", "HighLifeHistory"),
        ("WireWorld:P5,5", "wireworld:P5"),
        ("W30", "w30"),
    ] {
        for spelling in others.split(' ').chain([plainest, &rule(plainest).golly_spelling()]) {
            assert_eq!(
                (rule(spelling), rule(spelling).to_string()),
                (rule(plainest), plainest.into())
            );
        }
    }
    assert_eq!(rule("Bosco").golly_spelling(), "R5,C0,M1,S34..58,B34..45,NM");
}

#[test]
fn what_is_not_run_is_refused_by_name() {
    for (text, words) in [
        ("345/2/257", "2 to 256 states"),
        ("345/2x/4", "at `x`"),
        ("R501,C2,S1,B1", "from 1 to 500"),
        ("R2,C2,S26,B1", "only 24 neighbors"),
        ("R2,C2,S5-3,B1", "the smaller"),
        ("R2,C2,S1,B1,N*", "star neighborhood"),
        ("R2,C2,S1,B1,NW0a0", "weighted neighborhood"),
        ("R2,C2,S1", "`,B`"),
        ("W31", "even number"),
        ("LifeSuper", "a Super rule"),
        ("Nobili32", "von Neumann"),
        ("Langtons-Loops", "no table of that name"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    for (text, words) in [("Bosco:K30*,30", "plane or a torus"), ("Bosco:T9,30", "10 x 10")] {
        assert!(rule(text).check_grid().unwrap_err().message().contains(words));
    }
}

const HEAD: &str = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n";
const TREE: &str = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";

#[test]
fn a_bad_table_is_blamed_at_its_place() {
    for (text, expected) in [
        (format!("{HEAD}0,1,0,0,3,1"), (6, 9)),
        (format!("{HEAD}0,1,0,0,1"), (6, 1)),
        (format!("{HEAD}010031"), (6, 5)),
        (format!("{HEAD}var a={{1,2}}\n0,1,0,0,0,a"), (7, 11)),
        (format!("{HEAD}var a={{1,b}}"), (6, 10)),
        (format!("{HEAD}symmetries:none"), (6, 1)),
        (format!("{HEAD}@COLORS\n1 255 0"), (7, 1)),
        (HEAD.replace("rotate4", "rotate8"), (5, 12)),
        (HEAD.replace(":3", ":257"), (3, 10)),
        (HEAD.replace("n_states:3\n", ""), (2, 1)),
        (HEAD.replace("RULE T", "RULE ../T"), (1, 1)),
        (HEAD.replace("@TABLE", "TABLE"), (1, 7)),
        (TREE.replace("1 0 1", "1 0 2"), (6, 5)),
        (TREE.replace("3 1 1", "3 1 0"), (8, 5)),
        (TREE.replace("5 3 3\n", ""), (9, 1)),
    ] {
        let error = RuleTable::read(&text, 1, &Runtime::new()).unwrap_err();
        assert_eq!(place(&error), Some(expected), "{error}\n{text}");
    }
    assert_eq!(rule(TREE).states(), 2);
}

#[test]
fn a_table_that_expands_too_far_is_refused() {
    let all = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    let head = "@RULE T\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n";
    let variables =
        String::from_iter("abcdefghi".chars().map(|name| format!("var {name}={{{all}}}\n")));
    let bound = format!("{head}{variables}a,b,c,d,e,b,c,d,e,a\n");
    let error = RuleTable::read(&bound, 1, &Runtime::new()).unwrap_err();
    assert_eq!((error.kind(), place(&error)), (ErrorKind::Limit, Some((15, 1))));

    // Few transitions, but the tree has to remember four states.
    let pairs =
        "a,b,c,d,e,b,g,h,i,1\na,b,c,d,e,f,c,h,i,2\na,b,c,d,e,f,g,d,i,3\na,b,c,d,e,f,g,h,e,4\n";
    let error = RuleTable::read(
        &format!("{head}{variables}{pairs}"),
        1,
        &Runtime::new().max_memory(64 << 20),
    );
    assert!(error.unwrap_err().is_out_of_memory());
}

#[test]
fn permuting_eight_different_demands_is_cheap() {
    let head = "@RULE T\n@TABLE\nn_states:9\nneighborhood:Moore\nsymmetries:permute\n0,1,2,3,4,5,6,7,8,1\n";
    let tree = RuleTable::read(head, 1, &Runtime::new().max_memory(8 << 20)).unwrap().tree;
    assert_eq!(
        [[0, 8, 6, 1, 3, 2, 7, 5, 4], [0, 8, 6, 1, 3, 2, 7, 5, 5]].map(|it| tree.walk(it)),
        [1, 0]
    );
}

#[test]
fn colors_and_names_are_read() {
    let text = format!(
        "{HEAD}@NAMES\n2 old # no part of it\n@COLORS\n0 0 255 255 0 0 blue to red\n7 1 1 1\n"
    );
    let colors = [0, 1, 2].map(|state| rule(&text).color(state).unwrap());
    assert_eq!(
        (colors, rule(&text).state_name(2)),
        ([[48, 48, 48], [0, 0, 255], [255, 0, 0]], Some("old"))
    );
}
