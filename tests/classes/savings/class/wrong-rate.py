capital = float(input("How much? "))
rate = float(input("At what rate? "))
years = int(input("For how long? "))
print("*" * 30)
for year in range(1, years + 1):
    print(f"{year}. year -> {round(capital * (1 + rate) ** year, 2)}€")
print("*" * 30)
print(f"Profit at {rate}% was {capital * (1 + rate) ** years - capital:.2f}€")
input("Press Enter to close")
