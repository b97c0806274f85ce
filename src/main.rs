fn main() -> std::process::ExitCode {
    queenwalk::main()
}
