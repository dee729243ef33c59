import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("FizzBuzz up to?"); int n = in.nextInt(); System.out.println("Counting from 1 to " + n);
        for (int i = 1; i <= n; i++) { String s = (i % 3 == 0 ? "fizz" : "") + (i % 5 == 0 ? "buzz" : ""); System.out.println(s.isEmpty() ? "" + i : s); }
    }
}
