/* The height exercise as a student would write it in C. */

#include <stdio.h>

static int ask(const char *prompt) {
    int answer = 0;
    puts(prompt);
    return scanf("%d", &answer) == 1 ? answer : 0;
}

int main(void) {
    puts("Ohjelma muuttaa tuumina ja jalkoina annetun pituuden senteiksi.");
    do {
        int feet = ask("Anna pituuden jalat (1-9).");
        int inches = ask("Anna pituuden tuumat (0-11).");
        if (feet >= 1 && feet <= 9 && inches >= 0 && inches <= 11)
            printf("Pituus on %g cm.\n", (feet * 12 + inches) * 2.54);
        else
            puts("Antamasi luvut eivat ole sallitulla valilla!");
    } while (ask("Haluatko jatkaa (1 = kylla / 0 = ei)?") != 0);
    puts("Ohjelman suoritus paattyy.");
    return 0;
}
