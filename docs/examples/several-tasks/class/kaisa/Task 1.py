print(int(input("How long is the side? ")) ** 2)
