import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("Is it a palindrome or not? Give a text.");
        String text = in.nextLine();
        String back = new StringBuilder(text).reverse().toString();
        System.out.println("The text backwards is " + back + ".");
        System.out.println("Vowels: " + text.replaceAll("[^aeiou]", "").length());
        System.out.println(text + (text.equals(back) ? " is" : " isn't") + " a palindrome");
    }
}
