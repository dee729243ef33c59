#include <stdio.h>

int main(void) {
    char s[99]; int k; fgets(s, 99, stdin); scanf("%d", &k);
    for (int i = 0; s[i]; i++) putchar(s[i] >= 'a' && s[i] <= 'z' ? 'a' + (s[i] - 'a' + k) % 26 : s[i]);
}
