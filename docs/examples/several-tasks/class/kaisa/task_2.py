print(sum(range(int(input("n = ")))))
