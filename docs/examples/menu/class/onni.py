money: int = 0
while (choice := input("1, 2 or 3? ")) != "3":
    euros: int = int(input("Euros: "))
    money += euros if choice == "1" else -euros
    print(money)
