#include <stdio.h>

int main(void) {
    double p, r;
    int years;
    printf("Capital? "); scanf("%lf", &p);
    printf("Rate? "); scanf("%lf", &r);
    printf("Years? "); scanf("%d", &years);
    double start = p;
    printf("%6s %12s\n", "year", "balance");
    for (int y = 1; y <= years; y++) {
        p += p * r / 100;
        printf("%6d %12.2f\n", y, p);
    }
    printf("Gain%.2f\n", p - start);
    return 0;
}
