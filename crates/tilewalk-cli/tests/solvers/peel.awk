# Solves both parts of peel. `-v bug=NAME` makes it wrong in one way.
function neighbors(x, y,   dx, dy, column, row, count) {
    for (dy = -1; dy <= 1; dy++) for (dx = -1; dx <= 1; dx++) {
        if (!dx && !dy && bug != "own-neighbor" || dx && dy && bug == "four-neighbors") continue
        column = x + dx; row = y + dy
        if (bug == "negative-index-wraps") {
            if (column < 0) column += width
            if (row < 0) row += height
        }
        if (bug == "first-row-unseen" && row == 0) continue
        if (bug == "bounds-off-by-one" && !(0 < row && 0 < column)) continue
        if (bug == "mark-counted") count += column >= 0 && column < width && (row * width + column) in marked
        if (column >= 0 && column < width) count += (row * width + column) in cells
    }
    return count
}

function round(counts_empty,   at, gone, count) {
    for (at = 0; at < width * height; at++) {
        if (!(at in cells) && !counts_empty) continue
        if (neighbors(at % width, int(at / width)) >= 4 + (bug == "threshold-off-by-one")) continue
        gone[at]; count++
        if (bug == "removed-during-scan") delete cells[at]
    }
    for (at in gone) { delete cells[at]; marked[at] }
    return count + 0
}

function with_queue(   at, queue, first, last, x, y) {
    for (at = 0; at < width * height; at++) {
        if (at in cells && neighbors(at % width, int(at / width)) < 4) queue[last++] = at
    }
    accessible = last + 0
    for (first = 0; first < last; first++) {
        if (!((at = queue[first]) in cells)) continue
        delete cells[at]
        for (y = int(at / width) - 1; y <= int(at / width) + 1; y++) {
            for (x = at % width - 1; x <= at % width + 1; x++) {
                if (x < 0 || x >= width || !((y * width + x) in cells)) continue
                if (neighbors(x, y) < 4) queue[last++] = y * width + x
            }
        }
    }
    print accessible; print last + 0
}

{
    width = length($0); height = NR
    for (x = 0; x < width; x++) {
        if (substr($0, x + 1, 1) == "@") { cells[(NR - 1) * width + x]; occupied++ }
    }
}
END {
    if (bug == "queued-twice") { with_queue(); exit }
    if (bug == "square-assumed") height = width
    removed = accessible = last = round(bug == "empty-cells-counted")
    for (rounds = 1; last && bug != "one-round-only"; rounds++) {
        if (bug == "two-rounds-only" && rounds == 2) break
        removed += last = round(0)
    }
    print "accessible:", (bug == "all-rounds" ? removed : accessible)
    print "removed:", (bug == "remaining-for-removed" ? occupied - removed : removed)
}
