#include <stdio.h>

int main(void) {
    int n = 0, s, best = 0, sum = 0;
    printf("Scores, -1 ends\n");
    while (printf("Score #%d: ", n + 1), scanf("%d", &s), s != -1) {
        if (s < 0 || s > 100) { printf("%d is out of range\n", s); continue; }
        n++; sum += s;
        if (s > best) best = s;
    }
    if (n == 0) { printf("Nothing to do\n"); return 1; }
    printf("n=%d avg=%f max=%d\n", n, (double) (sum / n), best);
    return 0;
}
