# A right dice program, written from the handout. The tests make wrong ones by editing it.
function ask(prompt,  line) {
    print prompt
    if ((getline line) <= 0) exit 3
    return line
}
function valid(line, p, r, tries) {
    n = split(line, die, ",")
    a = die[1] + 0; b = die[2] + 0
    return n == 2 && a >= 1 && a <= 6 && b >= 1 && b <= 6
}
function read_rolls(p,  r, tries) {
    print "Anna pelaajan " name[p] " tulokset."
    for (r = 1; r <= 5; r++) {
        for (tries = 0; !valid(ask("Anna heiton " r " silmaluvut pilkulla erotettuna."), p, r, tries); tries++) {
            print "Virhe silmaluvuissa, anna tulos uudelleen."
        }
        first[p, r] = a; second[p, r] = b
    }
}
function score(p,  r, sum) {
    for (r = 1; r <= 5; r++) {
        sum += first[p, r] + second[p, r]
        after = r % 5 + 1
        if (first[p, r] == second[p, r]) sum += first[p, after]
    }
    return sum
}
BEGIN {
    print "Tama on noppapelin tuloslaskuri."
    for (p = 1; p <= 2; p++) name[p] = ask("Anna " p ". pelaajan nimi.")
    for (p = 1; p <= 2; p++) read_rolls(p)
    x = score(1); y = score(2)
    print "Pelaaja " name[1] " sai " x " pistetta."
    print "Pelaaja " name[2] " sai " y " pistetta."
    if (x > y) print name[1] " voitti!"
    else if (y > x) print name[2] " voitti!"
    else print "Tasapeli!"
}
