#include <stdio.h>

int main(void) {
    int n; printf("Number: "); scanf("%d", &n); printf("%d = ", n);
    for (int d = 2; n > 1; ) if (n % d == 0) { n /= d; printf(n > 1 ? "%d * " : "%d\n", d); } else d++;
}
