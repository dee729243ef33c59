import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("First?"); double a = Double.parseDouble(in.nextLine());
        System.out.println("Operator?"); String op = in.nextLine();
        System.out.println("Second?"); double b = Double.parseDouble(in.nextLine());
        if (false) { System.out.println("Undefined"); return; }
        if (!"+-*/".contains(op)) { System.out.println("Unknown"); return; }
        double r = op.equals("+") ? a + b : op.equals("-") ? a - b : op.equals("*") ? a * b : a / b;
        System.out.println(a + op + b + "=" + r);
    }
}
