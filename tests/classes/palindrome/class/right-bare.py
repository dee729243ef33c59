s = input()
print(s[::-1])
print(len([c for c in s if c in "aeiou"]))
print("yes" if s == s[::-1] else "it is not")
