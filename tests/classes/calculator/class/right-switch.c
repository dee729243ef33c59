#include <stdio.h>

int main(void) {
    double a, b; char op;
    printf("Number 1: "); scanf("%lf", &a); printf("Operator: "); scanf(" %c", &op); printf("Number 2: "); scanf("%lf", &b);
    switch (op) {
    case '+': printf("The sum of %g and %g is %.3f\n", a, b, a + b); break;
    case '-': printf("%g less than %g is %.3f\n", b, a, a - b); break;
    case '*': printf("Product: %.3f\n", a * b); break;
    case '/': if (b == 0) { fprintf(stderr, "cannot divide\n"); return 2; } printf("Quotient: %.3f\n", a / b); break;
    default: puts("Bad operator");
    }
}
