w = input("Text: ")
k = int(input("Key: "))
out = "".join(chr((ord(c) - 97 + k)  + 97) if c.islower() else c for c in w)
print(out)
