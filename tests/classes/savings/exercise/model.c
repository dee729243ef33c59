#include <stdio.h>

int main(void) {
    double deposit, rate;
    int years;
    printf("Initial deposit: ");
    scanf("%lf", &deposit);
    printf("Yearly interest in percent: ");
    scanf("%lf", &rate);
    printf("Number of years: ");
    scanf("%d", &years);
    printf("\nSaving %.2f EUR at %.1f%% for %d years\n", deposit, rate, years);
    printf("Year | Balance\n-----+---------\n");
    double balance = deposit;
    for (int year = 1; year <= years; year++) {
        balance *= 1 + rate / 100;
        printf("%4d | %.2f\n", year, balance);
    }
    printf("Total interest: %.2f EUR\n", balance - deposit);
    return 0;
}
