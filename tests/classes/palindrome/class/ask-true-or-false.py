s = input()
print(s[::-1])
print(len([c for c in s if c in "aeiou"]))
print("Palindrome:", s == s[::-1])
