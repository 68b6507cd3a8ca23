from rapier.cli import main

main()
