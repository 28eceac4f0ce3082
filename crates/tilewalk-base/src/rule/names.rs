//! The rules that are known by a name.

/// Stands in for the spelling of the one table that is built in.
pub(super) const WIREWORLD: &str = "WireWorld";

/// Names in lower case, without spaces or punctuation.
const NAMES: [(&str, &str); 33] = [
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("conwayslife", "B3/S23"),
    ("gameoflife", "B3/S23"),
    ("conwaysgameoflife", "B3/S23"),
    ("2x2", "B36/S125"),
    ("34life", "B34/S34"),
    ("anneal", "B4678/S35678"),
    ("bosco", "R5,C2,S33-57,B34-45"),
    ("briansbrain", "/2/3"),
    ("coral", "B3/S45678"),
    ("dayandnight", "B3678/S34678"),
    ("daynight", "B3678/S34678"),
    ("diamoeba", "B35678/S5678"),
    ("drylife", "B37/S23"),
    ("eightlife", "B3/S238"),
    ("gnarl", "B1/S1"),
    ("highlife", "B36/S23"),
    ("honeylife", "B38/S238"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("livefreeordie", "B2/S0"),
    ("longlife", "B345/S5"),
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("morley", "B368/S245"),
    ("move", "B368/S245"),
    ("pedestrianlife", "B38/S23"),
    ("replicator", "B1357/S1357"),
    ("seeds", "B2/S"),
    ("serviettes", "B234/S"),
    ("starwars", "345/2/4"),
    ("tlife", "B3/S2-i34q"),
    ("wireworld", WIREWORLD),
];

/// The spelling of the rule that has this name, however it is capitalized or parted into words.
/// Marks at its ends make another name, as in `Conway++`.
pub(super) fn spelling(name: &str) -> Option<&'static str> {
    let is_gap = |character: char| character.is_whitespace() || "-_&'’".contains(character);
    let plain = || name.chars().filter(|&c| !is_gap(c)).map(|c| c.to_ascii_lowercase());
    let is_named =
        |known: &str| plain().eq(known.chars()) && name.trim_matches(is_gap) == name.trim();
    NAMES.iter().find(|(known, _)| is_named(known)).map(|&(_, spelling)| spelling)
}
