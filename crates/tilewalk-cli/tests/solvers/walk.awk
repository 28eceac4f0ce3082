# Solves both parts of walk. `-v bug=NAME` makes it wrong in one way.
function abs(x) { return x < 0 ? -x : x }
function max(a, b) { return a > b ? a : b }
function steps(q, r) { return (abs(q) + abs(r) + abs(q + r)) / 2 }

function distance() {
    if (bug == "manhattan-distance") return abs(q) + abs(r)
    if (bug == "chebyshev-distance") return max(abs(q), abs(r))
    if (bug == "half-steps") return (abs(q) + abs(2 * r + q)) / 2
    if (bug == "king-moves") return max(abs(q), abs(south))
    if (bug == "missing-abs") return max(max(q, r), -q - r)
    if (bug == "sum-not-halved") return 2 * steps(q, r)
    if (bug == "offset-parity") return steps(q, row - (q + abs(q % 2)) / 2)
    if (bug == "third-axis-unsigned") return max(max(abs(q), abs(r)), q + r)
    return steps(q, r) + unknown
}

function move(step) {
    if (bug == "directions-ignored" && (step == "n" || step == "nw")) return
    if (bug == "axis-ignored" && (step == "ne" || step == "sw")) return
    if (bug == "clamped" && abs(q) >= 5) return
    if (bug == "turns-lost" && step == "se" && previous == "sw") step = "s"
    if (!(step in dq)) { unknown += bug == "last-step-added"; return }
    row += dq[step] ? (step ~ /s/) + abs(q % 2) - 1 : dr[step]
    q += dq[step]; r += dr[step]; previous = step
    south += step ~ /s/ ? 1 : -1; taken[step]++
}

BEGIN {
    split("n ne se s sw nw", names); split("0 1 1 0 -1 -1", qs); split("-1 -1 0 1 1 0", rs)
    for (i = 1; i <= 6; i++) { dq[names[i]] = qs[i] + 0; dr[names[i]] = rs[i] + 0 }
    if (bug == "wrong-sign") dr["sw"] = -1
    RS = ","
}
{
    if (bug == "carriage-return-kept") sub(/\n/, "")
    else if (bug !~ /^last-step/) sub(/\r?\n/, "")
    move($0)
    rank = bug == "furthest-by-other-metric" ? q * q + r * r : distance()
    if (rank > best) { best = rank; furthest = distance() }
}
END {
    if (bug == "steps-sorted") {
        q = r = furthest = 0
        for (i = 1; split("n ne nw s se sw", names) >= i; i++) {
            q += taken[names[i]] * dq[names[i]]; r += taken[names[i]] * dr[names[i]]
            furthest = max(furthest, distance())
        }
    }
    print "Part 1: " (bug == "furthest-for-final" ? furthest + 0 : distance())
    print "Part 2: " (bug == "final-for-furthest" ? distance() : furthest + 0)
}
