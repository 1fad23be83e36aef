from lexwalk.service.cli import main

main()
