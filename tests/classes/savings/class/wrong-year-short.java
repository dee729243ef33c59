import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Deposit: ");
        double start = Double.parseDouble(in.nextLine());
        System.out.print("Interest (%): ");
        double rate = Double.parseDouble(in.nextLine());
        System.out.print("Years: ");
        int years = Integer.parseInt(in.nextLine());
        double money = start;
        for (int year = 1; year < years; year++) {
            double interest = money * rate / 100;
            money += interest;
            System.out.println(String.format("After year %d of %d: +$%,.2f, making $%,.2f", year, years, interest, money));
        }
        System.out.println("$" + start + " grew by $" + (money - start));
    }
}
