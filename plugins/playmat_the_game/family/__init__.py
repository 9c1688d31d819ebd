"""What The Game shares with its relatives, Face to Face and Quick & Easy."""
