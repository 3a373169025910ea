fn main() -> std::process::ExitCode {
    cub3d::main()
}
