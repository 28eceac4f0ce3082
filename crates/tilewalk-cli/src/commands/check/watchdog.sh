# Waits for the end of its standard input, which comes only if `tilewalk check` is killed.
# Each line until then has the process group of the solver that runs, or is empty.
folder=$1 marker=$2 group=

while read -r line; do group=$line; done
[ -n "$group" ] && kill -s KILL -- "-$group"

# A process may start another, or write a file, just before it is killed.
for attempt in 1 2 3; do
    # Linux shows the environment of those that have left the group.
    for file in $(grep -lsF "$marker" /proc/[0-9]*/environ); do
        id=${file#/proc/}
        kill -s KILL "${id%/environ}"
    done
    rm -rf -- "$folder"
done
