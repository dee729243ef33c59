const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout });
rl.question("Text? ", (text) => {
  const back = [...text].reverse().join("");
  const vowels = (text.match(/[aeiou]/g) || []).length;
  console.log(`Backwards: ${back} (${vowels} vowels), so ${back === text ? "it's" : "it's not"} a palindrome`);
  rl.close();
});
