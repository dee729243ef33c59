#include <stdio.h>
#include <string.h>

int main(void) {
    char s[200], r[200];
    printf("Type a text: ");
    fgets(s, sizeof s, stdin);
    s[strcspn(s, "\n")] = 0;
    int n = strlen(s), vowels = 0;
    for (int i = 0; i < n; i++) {
        r[i] = s[n - 1 - i];
        vowels += strchr("aiou", s[i]) != NULL;
    }
    r[n] = 0;
    printf("\"%s\" -> \"%s\"\n", s, r);
    printf("%d of its %d characters are vowels\n", vowels, n);
    printf(strcmp(s, r) ? "Not a palindrome\n" : "Palindrome\n");
}
