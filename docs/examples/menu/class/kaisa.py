money: int = 0
print("Type 1 to put in, 2 to take out, and 3 to stop.")
while (choice := input("> ")) != "3":
    euros: int = int(input("Euros: "))
    if choice == "2" and euros > money:
        print("Not enough money!")
    else:
        money += euros if choice == "1" else -euros
        print("You have", money)
