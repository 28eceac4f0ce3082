//! Rule strings, and the grids that they name.

use proptest::prelude::*;
use proptest::sample::select;
use tilewalk_base::geometry::{Cell, Lattice, Topology};
use tilewalk_base::rule::{CountSets, Family, Neighborhood, Rule, Transition};
use tilewalk_base::runtime::random::Random;

use super::chunk_engine::lattices;

/// The plane, and every kind of grid in sizes around those of a chunk.
pub(crate) fn topologies() -> impl Strategy<Value = Topology> {
    let size = || prop_oneof![0..4_u64, 62..67_u64, 126..131_u64, 5..200_u64];
    let kinds =
        ["Pw,h", "Tw,h", "Tw+s,h", "Tw,h-s", "Kw*,h", "Kw,h*", "Kw*+1,h", "Kw,h*+1", "Cw,h", "Sw"];
    let grid = (select(kinds.to_vec()), size(), size(), 0..200_u64).prop_filter_map(
        "only planes and tori may be endless",
        |(kind, width, height, shift)| {
            let sizes = [('w', width), ('h', height), ('s', shift)];
            let grid = sizes
                .iter()
                .fold(kind.to_owned(), |grid, (name, size)| grid.replace(*name, &size.to_string()));
            Some(format!("B/S:{grid}").parse::<Rule>().ok()?.topology)
        },
    );
    prop_oneof![1 => Just(Topology::NONE), 2 => grid]
}

/// Rules for every circuit of the kernel, with and without `B0`.
pub(crate) fn rules(topologies: impl Strategy<Value = Topology>) -> impl Strategy<Value = Rule> {
    let counting = |lattice: Lattice, birth: u16, survival: u16| {
        let counts = (2 << lattice.neighbors().len()) - 1;
        let sets = CountSets { birth: birth & counts, survival: survival & counts };
        (lattice, Transition::Counts(sets))
    };
    let of = |rule: Rule| (rule.lattice, rule.two_state().unwrap().transition);
    let transitions = prop_oneof![
        (lattices(), any::<u16>(), any::<u16>()).prop_map(move |(on, b, s)| counting(on, b, s)),
        // Near Life, most of a soup soon sleeps.
        (lattices(), 0..8_u16, 0..16_u16).prop_map(move |(on, b, s)| counting(on, b << 3, s << 1)),
        (lattices(), 0..9_u32).prop_map(move |(on, k)| counting(on, 0, u16::MAX << k)),
        select(&["Life", "B2/S12H", "B/S45678", "tlife", "B2o/S2m34H", "B02n3/S23-q"][..])
            .prop_map(move |name| of(name.parse().unwrap())),
        (lattices(), any::<u64>(), 0.05..0.7)
            .prop_map(|(on, seed, density)| (on, random_table(on, seed, density))),
    ];
    (transitions, topologies).prop_map(|((lattice, transition), topology)| Rule {
        lattice,
        family: Family::TwoState(transition),
        topology,
    })
}

fn random_table(lattice: Lattice, seed: u64, density: f64) -> Transition {
    let mut random = Random::new(seed);
    let outcomes: Vec<_> = Neighborhood::all().map(|_| random.chance(density)).collect();
    let used = Neighborhood::of(lattice.neighbors().iter().copied().chain([Cell::new(0, 0)]));
    Transition::from_fn(lattice, |cells| outcomes[usize::from(cells.0 & used.0)])
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(300))]

    #[test]
    fn a_rule_reads_back_from_each_of_its_spellings(rule in rules(topologies())) {
        for spelling in [rule.golly_spelling(), rule.to_string()] {
            prop_assert_eq!(spelling.parse::<Rule>()?, rule.clone());
        }
    }
}

#[test]
fn the_letters_of_a_count_share_out_its_arrangements() {
    for (suffix, counts) in [
        ("", "1ce 2aceikn 3aceijknqry 4aceijknqrtwyz 5aceijknqry 6aceikn 7ce"),
        ("H", "2omp 3omp 4omp"),
    ] {
        for (count, letters) in counts.split(' ').map(|word| word.split_at(1)) {
            let born = |letters: &str| {
                let rule: Rule = format!("B{count}{letters}/S{suffix}").parse().unwrap();
                Neighborhood::all()
                    .filter(|&cells| rule.two_state().unwrap().transition.next(cells, rule.lattice))
                    .count()
            };
            let shares: Vec<_> = letters.chars().map(|letter| born(&letter.to_string())).collect();
            assert!(!shares.contains(&0), "{count}{suffix}: {shares:?}");
            assert_eq!(shares.iter().sum::<usize>(), born(""), "{count}{suffix}");
        }
    }
}

/// Each grid with the ring of cells around it, as bgolly has them. Golly's manual draws the
/// shift of a Klein bottle the other way.
#[test]
fn edges_are_joined_as_in_golly() {
    for (grid, want) in [
        ("P2,2", ".... .AB. .CD. ...."),
        ("T4,3", "LIJKLI DABCDA HEFGHE LIJKLI DABCDA"),
        ("T4+1,3", "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB"),
        ("T4,3+1", "HIJKLA LABCDE DEFGHI HIJKLA LABCDE"),
        ("K4*,3", "ILKJIL DABCDA HEFGHE LIJKLI ADCBAD"),
        ("K4,3*", "DIJKLA LABCDI HEFGHE DIJKLA LABCDI"),
        ("K4*+1,3", "LKJILK DABCDA HEFGHE LIJKLI DCBADC"),
        ("K3,4*+1", "LJKLJ IABCG FDEFD CGHIA LJKLJ IABCG"),
        ("C4,3", "ALKJID LABCDI HEFGHE DIJKLA IDCBAL"),
        ("S3", "AADGC AABCG BDEFH CGHII GCFII"),
    ] {
        let topology = format!("B/S:{grid}").parse::<Rule>().unwrap().topology;
        let region = topology.region().unwrap();
        let letter = |cell| match topology.place(cell) {
            Some(Cell { x, y }) => {
                char::from(b'A' + ((y - region.y) * region.width as i64 + x - region.x) as u8)
            }
            None => '.',
        };
        let row =
            |y| (region.x - 1..=region.last().x + 1).map(|x| letter(Cell::new(x, y))).collect();
        let rows: Vec<String> = (region.y - 1..=region.last().y + 1).map(row).collect();
        assert_eq!(rows.join(" "), want, "{grid}");
    }
}

/// The rule that copies the cell of the lowest bit, which is south-east only on the Moore lattice.
#[test]
fn a_map_numbers_its_cells_as_bgolly_does() {
    for (digits, copied) in [(85, (1, 1)), (21, (0, -1)), (5, (0, 1))] {
        let rule: Rule = format!("MAP{}Q", "V".repeat(digits)).parse().unwrap();
        let copies = |cells: Neighborhood| {
            rule.two_state().unwrap().transition.next(cells, rule.lattice)
                == cells.has(Cell::new(copied.0, copied.1))
        };
        assert!(Neighborhood::all().all(copies), "{}", rule.lattice);
    }
}

#[test]
fn shifts_that_differ_by_a_lap_are_one_rule() {
    assert_eq!("B3/S23:T10+8,4".parse::<Rule>().unwrap(), "B3/S23:T10-2,4".parse().unwrap());
    assert_ne!("B3/S23:T10+2,4".parse::<Rule>().unwrap(), "B3/S23:T10-2,4".parse().unwrap());
}

#[test]
fn a_mistyped_letter_is_pointed_at() {
    for (rule, bytes, advice) in [
        ("B3/S2-x34q", 6..7, "2 takes the letters a c e i k n"),
        ("B3 / S1z", 7..8, "1 takes the letters c e"),
        ("B2a/S3H", 2..3, "2 takes the letters o m p"),
        ("B2o/S2m34", 2..3, "a rule on hexagons ends in H"),
        ("B1c/S3V", 2..3, "1 takes no letter"),
        ("B3/S8c", 5..6, "8 takes no letter"),
        ("MAPWj?lww", 5..6, "letters, digits"),
    ] {
        let (error, at) = Rule::parse(rule, None).unwrap_err();
        assert!(at == bytes && error.message().contains(advice), "{rule}: {at:?}, {error}");
    }
}

#[test]
fn the_usual_spellings_are_read() {
    for (canonical, spellings) in [
        (
            "B3/S23",
            &[
                "b3s23",
                "23/3",
                "S23/B3",
                "s32b3",
                "Life",
                " B3 / S23 ",
                "B3_S23",
                "B3/23",
                "B3/S23:T0",
            ][..],
        ),
        ("B234/S", &["B234", "/234", "B234/", "b234s"]),
        ("B/S45678", &["S45678", "45678/"]),
        ("B/S", &["/", "B", "S"]),
        ("B2/S12H", &["12/2h", "b2s12H"]),
        ("B013/S4V", &["4/013v"]),
        ("B3/S23:T10,10", &["B3/S23:t10", "life:T10,10"]),
        ("B2/S12H:P0,7", &["B2/S12H:p0,7"]),
        ("B3/S23", &["B3aceijknqry/S2-a2a3", "Conway's Life"]),
        ("B3678/S34678", &["Day & Night", "DayAndNight"]),
        ("B3/S2-i34q", &["b3s2-i34q", "2aceKN34Q/3", "B3_S4q32-i", "tlife"]),
        ("B2ace4aceijkn/S1c4-acei", &["B2-ikn4-qrtwyz/S1-e4jknqrtwyz"]),
        ("B2o/S2m34H", &["b2os2m34h", "B2o_S2m34H", "MAPFAMgVwhXAP4AP4B+gH4A6A=="]),
        ("B2o3m56/S2-p4oH", &["B2o3m56/S2om4oH"]),
        (
            "B3/S23",
            &[
                "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
            ],
        ),
        ("MAPWjplww:T9,9", &["mapWjplww==:t9"]),
        ("B3/S23:T14,14", &["B3/S23:T14,", "Life:T14+14"]),
        ("B3/S23:T8-3,6", &["B3/S23:T8-11,6"]),
        ("B3/S23:K8,6*", &["B3/S23:k8,6"]),
        ("B3/S23:K8*+1,6", &["B3/S23:K8*+3,6"]),
        ("B3/S23:K7*,6", &["B3/S23:K7*+1,6"]),
        ("B3/S23:C8,8", &["B3/S23:c8"]),
        ("B3/S23:S8", &["B3/S23:s8"]),
    ] {
        for spelling in spellings.iter().chain([&canonical]) {
            assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), canonical, "{spelling}");
        }
    }
}

#[test]
fn other_families_and_slips_are_refused_by_name() {
    for (rule, name) in [
        ("MAPARYXfhZofugWaH7o/a", "MAP"),
        ("Banks-I:T10", "no table of that name"),
        ("Sand-square4cyclic", "no table of that name"),
        ("MapleLeaf", "no table of that name"),
        ("r5b34t45s33t57", "Larger than Life"),
        ("B3/S23Super", "Super"),
        ("LifeSuper:T10", "Super"),
        ("B3/S23Investigator", "Investigator"),
        ("B45/S34L", "triangles"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("B3/S23:T8+1,6+1", "only one pair"),
        ("B3/S23:T8+1,0", "a width and a height"),
        ("B3/S23:P8+1,6", "can be shifted"),
        ("B3/S23:K8*,6+1", "only the twisted edges"),
        ("B3/S23:K8*,6*", "cross-surface"),
        ("B3/S23:C8,0", "a size of 0"),
        ("B3/S23:S8,9", "one size"),
        ("B9/S23", "only 8"),
        ("B7/S2H", "only 6"),
        ("B3/B4", "as in B3/S23"),
        ("23", "as in B3/S23"),
        ("", "as in B3/S23"),
        ("B3/S23:T", ":T30,20"),
        ("B3/S23:é", ":T30,20"),
        ("B3/S23:P99999999999999999", ":T30,20"),
    ] {
        let error = rule.parse::<Rule>().unwrap_err();
        assert!(error.message().contains(name), "{rule}: {error}");
    }
}
