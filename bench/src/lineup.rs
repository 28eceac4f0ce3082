//! What is timed against what.

use crate::contender::Program::{self, *};
use crate::contender::{Contender, Cores};
use crate::inputs::Input::{self, *};
use crate::table::{Column, Row, Table};

fn ours(program: Program, input: Input, count: u64) -> Contender {
    let (simd, cores) = (Some("avx2"), Cores::One);
    Contender { label: "", program, input, count, simd, cores, is_old: false }
}

const WALK: Input = Walk(100_000_000);
const FLIP: Input = Flip(5_000_000);
const GRID: Input = Grid(4096);
const TENFOLD_GRID: Input = Grid(12953);
const LIFE: &str = "B3/S23";
const HEX: &str = "B2/S12H";
const ISOTROPIC: &str = "B3/S2-i34q";
/// Life, in which 16 more neighborhoods, chosen at random, give a live cell.
const MAP: &str =
    "MAPARYXfhZofugWaH7saIDogBZof+logOiQaJDogIAAoBAWaH7oaIDogmiA+ICAAYECaIDogIAAwACBEIAAAAAEAA";
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";
const ACORN: Input = Rle("bo$3bo$2o2b3o!");
const GLIDER: Input = Rle("bo$2bo$3o!");
const GOSPER_GUN: Input = Rle("24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                               2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!");

const QUICKLIFE: Program = Golly("-a QuickLife -M 4000 -i COUNT");
const HASHLIFE: Program = GollyProcess("-a HashLife -M 2000 -i COUNT");
const CAT: (&str, Program) = ("`cat`", Cat);
const TRUE: (&str, Program) = ("`true`", True);
/// The default is spelled out, so that a commit without HashLife refuses instead of taking days.
const AUTO: Program = Process("evolve -n COUNT --max-memory 2000M --engine auto");
const BY_CHUNKS: (&str, Program) = ("`chunks`", Process("evolve -n COUNT --engine chunks"));
const BY_HASHLIFE: (&str, Program) =
    ("`hashlife`", Process("evolve -n COUNT --max-memory 2000M --engine hashlife"));

pub(crate) fn all() -> Vec<Table> {
    vec![
        walk(),
        flip(),
        peel(),
        python(),
        evolve(),
        hashlife(),
        auto(),
        states(),
        history(),
        census(),
        percolate(),
        threads(),
        levels(),
    ]
}

#[rustfmt::skip]
fn walk() -> Table {
    let walk = |input| ours(Library("walk"), input, 0);
    let (plain, table) = (("plain loop", Baseline("plain")), ("table loop", Baseline("table")));
    Table::duels("walk", vec![
        Row::duel("100M steps", walk(WALK), plain),
        Row::duel("100M steps that drift outward", walk(Drift(100_000_000)), table),
        Row::duel("puzzle size", walk(Puzzles(&Walk(8223))), plain),
        Row::duel("the command, 100M steps", ours(Process("walk"), WALK, 0), CAT),
        Row::duel("the command, puzzle size", ours(Process("walk"), Walk(8223), 0), TRUE),
    ])
}

#[rustfmt::skip]
fn flip() -> Table {
    let flip = |input, days| ours(Library("flip"), input, days);
    let hexx = ("hexx", Baseline("hexx"));
    Table::duels("flip", vec![
        Row::duel("5M lines", flip(FLIP, 0), hexx),
        Row::duel("200k long lines to scattered tiles", flip(Scattered(200_000), 0), hexx),
        Row::duel("puzzle size", flip(Puzzles(&Flip(500)), 0), hexx),
        Row::duel("puzzle size, 100 days", flip(Puzzles(&Flip(500)), 100), hexx),
        Row::duel("the command, 5M lines", ours(Process("flip"), FLIP, 0), CAT),
    ])
}

#[rustfmt::skip]
fn peel() -> Table {
    let peel = |input| ours(Library("peel"), input, 0);
    let command = |input| ours(Process("peel"), input, 0);
    let spiral = |side| ours(Library("core"), Spiral(side), 2);
    let tenth = |ours| Contender { label: "a tenth of the cells", ..ours };
    let numpy = ("NumPy", Python("numpy"));
    Table::duels("peel", vec![
        Row::duel("4096²", peel(GRID), numpy),
        Row::duel("puzzle size", peel(Puzzles(&Grid(137))), numpy),
        Row::new("12953²", [peel(TENFOLD_GRID), tenth(peel(GRID))]),
        Row::new("the command, 12953²", [command(TENFOLD_GRID), tenth(command(GRID))]),
        Row::new("a spiral of 1M rounds", [spiral(2001), tenth(spiral(633))]),
    ])
}

#[rustfmt::skip]
fn python() -> Table {
    let peel = |way, input| ours(Python(way), input, 0);
    let command = ("the command", Process("peel"));
    Table::duels("python", vec![
        Row::duel("`peel` of a 4096² array", peel("tilewalk", GRID), command),
        Row::duel("the same with `round_map`", peel("round-map", GRID), command),
        Row::duel("`peel` of a 1024² array", peel("tilewalk", Grid(1024)), ("SciPy", Python("scipy"))),
    ])
}

#[rustfmt::skip]
fn evolve() -> Table {
    let row = |name, input, generations| {
        Row::duel(name, ours(Library("evolve"), input, generations), ("QuickLife", QUICKLIFE))
    };
    Table::duels("evolve", vec![
        row("`B3/S23`, 2048² soup", Soup(2048, LIFE), 1000),
        Row::duel("the same", ours(Library("evolve"), Soup(2048, LIFE), 1000), ("lifelib's tiles", Lifelib("tiles"))),
        row("`B2/S12H`, 2048² soup", Soup(2048, HEX), 1000),
        row("isotropic `B3/S2-i34q`, 2048² soup", Soup(2048, ISOTROPIC), 1000),
        row("isotropic `B2-a/S12`, 2048² soup", Soup(2048, "B2-a/S12"), 1000),
        row("isotropic `B3-q4z5y/S234k5j`, 2048² soup", Soup(2048, "B3-q4z5y/S234k5j"), 1000),
        row("a MAP rule, 2048² soup", Soup(2048, MAP), 1000),
        row("`B3/S23`, 8192² soup", Soup(8192, LIFE), 1000).slow(),
        row("`B2/S12H`, 8192² soup", Soup(8192, HEX), 1000).slow(),
        row("the acorn, 100k generations", ACORN, 100_000),
        row("a glider, 1M generations", GLIDER, 1_000_000),
    ])
}

#[rustfmt::skip]
fn hashlife() -> Table {
    let row = |name, input, power: u32| {
        let auto = Contender { label: "`auto`", ..ours(AUTO, input, 1 << power) };
        let hashlife = Contender { label: BY_HASHLIFE.0, program: BY_HASHLIFE.1, ..auto };
        let peer = |program| Contender { program, ..auto };
        Row::new(name, [hashlife, peer(HASHLIFE), auto, peer(GolEngines), peer(Lifelib("b3s23"))])
    };
    let columns = [
        ("`hashlife`", Column::Time(0)),
        ("Beside bgolly", Column::Speed(0, 1)),
        ("Beside gol_engines", Column::Speed(0, 3)),
        ("Beside lifelib", Column::Speed(0, 4)),
        ("`auto`", Column::Time(2)),
        ("Memory", Column::Memory(0)),
        ("bgolly's", Column::Memory(1)),
    ];
    let rows = vec![
        row("metapixel-galaxy, 2^22", Collection("HashLife/metapixel-galaxy.mc.gz"), 22),
        row("Turing-Machine-3-state, 2^24", Folded("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 24),
        row("catacryst, 2^24", Collection("HashLife/catacryst.mc"), 24),
        row("mosquito5, 2^24", Collection("HashLife/mosquito5.mc"), 24),
        row("hashlife-oddity2, 2^26", Collection("HashLife/hashlife-oddity2.mc"), 26).slow(),
        row("unlimited-novelty, 2^20", Collection("HashLife/unlimited-novelty.mc"), 20).slow(),
        row("hexadecimal, 2^20", Collection("HashLife/hexadecimal.mc.gz"), 20).slow(),
    ];
    Table { has_mean: true, ..Table::new("hashlife", &columns, rows) }
}

#[rustfmt::skip]
fn auto() -> Table {
    let row = |name, input, generations, engine| Row::duel(name, ours(AUTO, input, generations), engine);
    Table::duels("auto", vec![
        row("`B3/S23`, 2048² soup", Soup(2048, LIFE), 1000, BY_CHUNKS),
        row("`B2/S12H`, 64² soup, 2,000 generations", Soup(64, HEX), 2000, BY_CHUNKS),
        row("100,000 scattered blocks, 1 generation", Blocks(100_000), 1, BY_CHUNKS),
        row("30,000 scattered blocks, 1M generations", Blocks(30_000), 1_000_000, BY_CHUNKS),
        row("the Gosper gun, 100k generations", GOSPER_GUN, 100_000, BY_HASHLIFE),
        row("a breeder, 100k generations", Collection("Life/Breeders/breeder.lif"), 100_000, BY_HASHLIFE),
        row("the acorn, 10M generations", ACORN, 10_000_000, BY_HASHLIFE),
    ])
}

#[rustfmt::skip]
fn states() -> Table {
    let row = |name, input, generations, [ours_is, golly, lifelib]: [Program; 3]| {
        Row::new(name, [ours_is, golly, lifelib].map(|program| ours(program, input, generations)))
    };
    let soup = |golly, lifelib| [Library("evolve"), Golly(golly), Lifelib(lifelib)];
    let generations = |lifelib| soup("-a Generations -M 4000 -i 8", lifelib);
    let wireworld = [AUTO, GollyProcess("-a RuleLoader -s /usr/share/golly/Rules/ -M 2000 -i COUNT"), Lifelib("WireWorld")];
    let columns = [
        ("tilewalk", Column::Time(0)),
        ("bgolly", Column::Time(1)),
        ("tilewalk is", Column::Speed(0, 1)),
        ("lifelib", Column::Time(2)),
        ("tilewalk is", Column::Speed(0, 2)),
    ];
    Table::new("states", &columns, vec![
        row("Brian's Brain, 1024² soup", Soup(1024, "/2/3"), 1000, generations("g3b2s")).slow(),
        row("Star Wars, 1024² soup", Soup(1024, "345/2/4"), 1000, generations("g4b2s345")).slow(),
        row("Bosco's rule, 512² soup, 200 generations", Soup(512, BOSCO), 200, soup("-a Larger_than_Life -i COUNT", "r5b34t45s34t58")),
        row("WireWorld's primes, 2^20 generations", Collection("WireWorld/primes.mc"), 1 << 20, wireworld),
    ])
}

#[rustfmt::skip]
fn history() -> Table {
    let row = |name, program, [marked, plain]: [Input; 2], generations| {
        Row::new(name, [ours(program, marked, generations), Contender { label: "Life", ..ours(program, plain, generations) }])
    };
    Table::duels("history", vec![
        row("`LifeHistory`, 2048² soup", Library("evolve"), [Soup(2048, "LifeHistory"), Soup(2048, LIFE)], 1000),
        row("`LifeHistory`, 256² soup, 1M generations", AUTO, [Soup(256, "LifeHistory"), Soup(256, LIFE)], 1_000_000),
    ])
}

#[rustfmt::skip]
fn census() -> Table {
    let yardstick = Contender { label: "QuickLife", ..ours(QUICKLIFE, Soup(2048, LIFE), 1000) };
    let row = |name, args, soups| Row::new(name, [ours(Process(args), Nothing, soups), yardstick]);
    Table::duels("census", vec![
        row("3,500 soups of `B3/S23`", "census --soups COUNT", 3500),
        row("1,000 soups of `B3/S2-i34q`", "census --soups COUNT --rule B3/S2-i34q", 1000),
    ])
}

#[rustfmt::skip]
fn percolate() -> Table {
    let yardstick = Contender { label: "QuickLife", ..ours(QUICKLIFE, Soup(2048, LIFE), 1000) };
    // So many trials on 256² are 22M sites.
    let row = |name, args| Row::new(name, [ours(Process(args), Nothing, 336), yardstick]);
    Table::duels("percolate", vec![
        row("square, k = 0", "percolate --size 256 --trials COUNT --lattice von-neumann -k 0"),
        row("square, k = 2", "percolate --size 256 --trials COUNT --lattice von-neumann -k 2"),
        row("square, k = 2, with clusters", "percolate --size 256 --trials COUNT --lattice von-neumann -k 2 --clusters"),
        row("triangular, k = 3", "percolate --size 256 --trials COUNT --lattice hex -k 3"),
    ])
}

#[rustfmt::skip]
fn threads() -> Table {
    let row = |name, program, input, count| {
        let on = |label, cores| Contender { label, cores, ..ours(program, input, count) };
        Row::new(name, [
            on("one thread", Cores::Threads(1)),
            on("two threads", Cores::Threads(2)),
            on("two processes", Cores::TwoProcesses),
        ])
    };
    let columns = [
        ("One thread", Column::Time(0)),
        ("Two threads gain", Column::Ratio(1, 0)),
        ("Two processes gain", Column::Ratio(2, 0)),
        ("Threads over processes", Column::Ratio(1, 2)),
    ];
    Table::new("threads", &columns, vec![
        row("the command, `walk`, 100M steps", Process("walk"), WALK, 0),
        row("the command, `flip`, 5M lines", Process("flip"), FLIP, 0),
        row("the command, `peel`, 12953²", Process("peel"), TENFOLD_GRID, 0),
        row("`evolve`, `B3/S23`, 8192² soup", Library("evolve"), Soup(8192, LIFE), 1000),
    ])
}

#[rustfmt::skip]
fn levels() -> Table {
    let row = |name, job, input, count| {
        let at = |label, simd| Contender { label, simd, ..ours(Library(job), input, count) };
        Row::new(name, [
            at("AVX2", Some("avx2")),
            at("the best level", None),
            at("SSE4.2", Some("sse4.2")),
            ours(Wasm(job), input, count),
        ])
    };
    let columns = [
        ("AVX2", Column::Time(0)),
        ("The processor's best", Column::Time(1)),
        ("SSE4.2", Column::Time(2)),
        ("WebAssembly", Column::Time(3)),
    ];
    Table::new("levels", &columns, vec![
        row("`walk`, 100M steps", "walk", WALK, 0),
        row("`flip`, 5M lines", "flip", FLIP, 0),
        row("`peel`, 4096²", "peel", GRID, 0),
        row("`evolve`, `B3/S23`, 2048² soup", "evolve", Soup(2048, LIFE), 1000),
    ])
}
