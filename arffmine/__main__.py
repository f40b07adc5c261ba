from arffmine.cli.main import console

console()
