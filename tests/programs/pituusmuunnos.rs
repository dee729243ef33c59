//! A right height program, written from the handout.

fn ask(prompt: &str) -> i32 {
    println!("{prompt}");
    let line = std::io::stdin().lines().next().unwrap();
    line.unwrap().trim().parse().unwrap()
}

fn main() {
    println!("Ohjelma muuttaa tuumina ja jalkoina annetun pituuden senteiksi.");
    loop {
        let feet = ask("Anna pituuden jalat (1-9).");
        let inches = ask("Anna pituuden tuumat (0-11).");
        if (1..=9).contains(&feet) && (0..=11).contains(&inches) {
            println!("Pituus on {} cm.", f64::from((feet * 12 + inches) * 254) / 100.0);
        } else {
            println!("Antamasi luvut eivat ole sallitulla valilla!");
        }
        if ask("Haluatko jatkaa (1 = kylla / 0 = ei)?") == 0 {
            break;
        }
    }
    println!("Ohjelman suoritus paattyy.");
}
