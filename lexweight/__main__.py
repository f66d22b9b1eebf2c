from lexweight.cli import main

main()
