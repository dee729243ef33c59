# A right height program, written from the handout. The tests make wrong ones by editing it.
function ask(prompt,  line) {
    print prompt
    if ((getline line) <= 0) exit 3
    return line + 0
}
function convert() {
    feet = ask("Anna pituuden jalat (1-9).")
    inches = ask("Anna pituuden tuumat (0-11).")
    ok = feet >= 1 && feet <= 9 && inches >= 0 && inches <= 11
    cm = feet * 30.48 + inches * 2.54
    if (ok) printf "Pituus on %g cm.\n", cm
    else print "Antamasi luvut eivat ole sallitulla valilla!"
}
BEGIN {
    print "Ohjelma muuttaa tuumina ja jalkoina annetun pituuden senteiksi."
    do {
        pass++
        convert()
        more = ask("Haluatko jatkaa (1 = kylla / 0 = ei)?")
    } while (more != 0)
    print "Ohjelman suoritus paattyy."
}
