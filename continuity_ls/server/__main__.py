from continuity_ls.server import main

if __name__ == "__main__":
    main()
