"""What the checks of abilities and of rules share: finding a banned deed, and weighing the ban."""
