//! Computes until it has had a core for the given number of milliseconds, however long that takes.

fn main() {
    let wanted: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    loop {
        let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
        let times = stat.split(' ').skip(13).take(2);
        let hundredths: u64 = times.map(|time| time.parse::<u64>().unwrap()).sum();
        if hundredths * 10 >= wanted {
            return;
        }
    }
}
