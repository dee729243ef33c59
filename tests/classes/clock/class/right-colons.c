#include <stdio.h>

int main(void) {
    int s; printf("Seconds: "); scanf("%d", &s); printf("%d s = %02d:%02d:%02d\n", s, s / 3600, s / 60 % 60, s % 60);
}
