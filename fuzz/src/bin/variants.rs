#![no_main]

motley_fuzz::target!("variants");
