autocmd BufRead,BufNewFile *.cub set filetype=cub
