text = input("Enter a text: ")
backwards = text[::-1]
vowels = sum(1 for letter in text if letter in "aeiou")
print(f"Reversed: {backwards}")
print(f"It has {vowels} vowel{'' if vowels == 1 else 's'}.")
if text == backwards:
    print(f"'{text}' is a palindrome!")
else:
    print(f"'{text}' is not a palindrome.")
