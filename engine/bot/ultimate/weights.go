package ultimate

// Both tables were fitted together, by gradient descent on the cross-entropy of win, draw and loss, to
// 331,000 positions from 7,100 games of self-play. Each result was blended with later estimates, as in TD(0.9).

// boardWeights give the logit of a small board's weight: for the side to move and for
// the other, and then the same two for the board in which the next move must be made.
var boardWeights = [...][4]float32{
	{-2.95, -2.87, -2.97, -2.92}, // constant
	{4.27, 4.43, 5.02, 4.24},     // own chance of the board
	{-0.09, -0.02, 0.20, -0.57},  // the opponent's
	{0.02, -0.00, 0.08, -0.17},   // own marks
	{-0.01, -0.01, 0.06, -0.10},  // the opponent's
	{-0.38, -0.47, 0.02, -0.68},  // one mark would win it
	{0.29, 0.26, 0.03, 0.38},     // how many fields would
	{0.17, 0.07, 0.26, -0.24},    // one mark would lose it
	{-0.01, -0.00, 0.02, -0.02},  // own centre
	{-0.07, -0.04, -0.05, -0.18}, // the opponent's
}

// gameWeights give log2 of the odds of a win and of a loss for the side to move.
var gameWeights = [...][2]float32{
	{3.124, 3.366},  // constant
	{1.961, -2.073}, // a free move
	{0.064, 0.783},  // every move gives away a board or a free move
	{-1.556, 1.465}, // every move gives away the game
	{-0.156, 0.088}, // boards that the opponent can win with one mark
	{-0.037, 0.155}, // boards won
	{-0.031, 0.131}, // boards lost
	{0.237, 0.271},  // boards open
	{0.083, -0.112}, // fields to choose from, or boards for a free move
	{2.904, 0.127},  // log2 of own chances of a line
	{0.048, 2.911},  // log2 of the opponent's
}
