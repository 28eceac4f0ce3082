# Solves flip: part 1, and with `-v days=100` part 2. `-v bug=NAME` makes it wrong in one way.
# The tile (q, r) is the number q * SIDE + r, counted from the middle.
function flip(tile) {
    named[tile]
    if (!(tile in black)) black[tile]
    else if (bug != "never-flipped-back") delete black[tile]
}

function lives(count, is_black) {
    if (bug == "birth-on-two-or-more" && !is_black) return count >= 2
    return count == 2 || count == 1 && is_black
}

function is_beyond(tile, reach,   r) {
    r = tile % SIDE
    return (r - (SIDE - 1) / 2) ^ 2 > reach ^ 2 || ((tile - r) / SIDE - (SIDE - 1) / 2) ^ 2 > reach ^ 2
}

function day(   tile, step, counts, today) {
    for (tile in black) { today[tile]; for (step in way) counts[tile + way[step]]++ }
    split("", black)
    if (bug == "lone-tile-stays") for (tile in today) if (!(tile in counts)) black[tile]
    for (tile in counts) {
        if (bug == "floor-too-small" && is_beyond(tile, 25)) continue
        if (bug == "unknown-tiles-skipped" && !(tile in named)) continue
        if (lives(counts[tile], tile in today)) black[tile]
    }
}

# Visits the black tiles and their neighbors by rising number.
function day_in_place(   tile, step, seen, count, first, last) {
    first = SIDE * SIDE
    for (tile in black) for (step in way) { seen[tile]; seen[tile + way[step]] }
    for (tile in seen) { if (tile + 0 < first) first = tile + 0; if (tile + 0 > last) last = tile + 0 }
    for (tile = first; tile <= last; tile++) {
        if (!(tile in seen)) continue
        count = 0
        for (step in way) count += (tile + way[step]) in black
        if (lives(count, tile in black)) black[tile]; else delete black[tile]
    }
}

BEGIN {
    SIDE = 301; MIDDLE = (SIDE * SIDE - 1) / 2
    way["e"] = SIDE; way["se"] = 1; way["sw"] = 1 - SIDE
    way["w"] = -SIDE; way["nw"] = -1; way["ne"] = SIDE - 1
    if (bug == "square-grid") { way["se"] += SIDE; way["nw"] -= SIDE }
    days += (bug == "one-day-too-many") - (bug == "one-day-too-few")
}
{
    tile = MIDDLE
    for (rest = $0; match(rest, /^[ns]?[ew]/); rest = substr(rest, RLENGTH + 1)) {
        step = substr(rest, 1, RLENGTH)
        tile += way[step]
    }
    if (bug == "repeats-skipped" && lines[$0]++) next
    if (bug == "reference-tile-skipped" && tile == MIDDLE) next
    if (bug == "rows-wrap") tile += tile % SIDE % 30 - tile % SIDE
    flip(tile)
}
END {
    if (bug == "blank-line") flip(MIDDLE)
    if (bug != "days-in-first-part") for (tile in black) first++
    for (passed = 0; passed < days && bug != "no-days"; passed++) {
        if (bug == "updated-in-place") day_in_place(); else day()
    }
    for (tile in black) second++
    print bug == "days-in-first-part" ? second + 0 : first + 0
    if (days) print second + 0
}
