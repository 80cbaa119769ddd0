mod game_tree;
mod slips;
